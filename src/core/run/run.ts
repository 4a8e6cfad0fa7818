import * as z from 'zod';
import { stored } from '../stored';
import { Usage } from './events';

export const Outcome = z.enum([
  'landed',
  'reported',
  'by_hand',
  'review',
  'report_only',
  'never_looked',
  'no_means',
  'premise_broken',
  'cap_reached',
  'timed_out',
  'failed',
  'interrupted',
]);
export type Outcome = z.infer<typeof Outcome>;

/** Why a run ended as it did, where the outcome alone does not say. */
export const Cause = stored({
  kind: z.enum([
    'no-checks',
    'no-diff',
    'checks-changed',
    'submodule',
    'already-failing',
    'checks',
    'conflict',
    'commit',
    'setup',
    'agent',
    'auth',
    'quota',
    'rate_limit',
    'budget',
    'refused',
    'missing',
    'denied',
    'unknown',
    'stopped',
    'runner-died',
    'client-gone',
    'internal',
  ]),
  /** Output or a message, as it came. */
  detail: z.string().optional(),
  command: z.string().optional(),
  files: z.array(z.string()).optional(),
});
export type Cause = z.infer<typeof Cause>;

const ProposedCard = z.object({ title: z.string(), body: z.string().default('') });

/** A change to the graph that an agent asks for. It waits for the person. */
export const Proposal = stored({
  reason: z.string(),
  title: z.string().optional(),
  body: z.string().optional(),
  /** New cards that must come before this one. */
  first: z.array(ProposedCard).max(10).default([]),
  /** Existing cards that must come before this one. */
  after: z.array(z.string()).max(20).default([]),
  /** The card is not needed. */
  archive: z.boolean().default(false),
});
export type Proposal = z.infer<typeof Proposal>;

export const Holder = stored({
  pid: z.number(),
  started: z.string(),
  scope: z.string(),
  /** Only a runner may be killed: any other holder is the person's editor, terminal or client. */
  runner: z.boolean().optional(),
});
export type Holder = z.infer<typeof Holder>;

export const Stage = z.enum(['prepare', 'author', 'commit', 'check', 'review', 'land']);
export type Stage = z.infer<typeof Stage>;

/** What a run shows that it is doing. It is finer than its stage. */
export const Step = z.enum(['preparing', 'setup', 'agent', 'checks', 'queued', 'landing']);
export type Step = z.infer<typeof Step>;

export const Run = stored({
  id: z.string(),
  workflow: z.string(),
  edits: z.boolean(),
  agent: z.string(),
  model: z.string().optional(),
  /** Its entry into the machine in stages.ts, or that it waits while a client or the person is its author. */
  mode: z.enum(['supervised', 'opening', 'submitted', 'accepted', 'claimed', 'interactive']),
  startedAt: z.number(),
  /** The process whose death interrupts the run. */
  holder: Holder.optional(),
  /** Who gets the run from its runner: once the worktree is open, or when submitted work fails the checks. */
  handBack: stored({ mode: z.enum(['claimed', 'interactive']), holder: Holder.optional() }).optional(),
  stage: Stage.optional(),
  step: Step,
  attempt: z.number(),
  attempts: z.number(),
  /** How often the work has gone back to its author, by reason. */
  returns: z.record(z.string(), z.number()).optional(),
  /** The person's note to this run, from Request Changes. */
  note: z.string().optional(),
  autoApply: z.boolean().optional(),
  /** Started by the autopilot, and paid from its budget. */
  auto: z.boolean().optional(),
  sessionId: z.string().optional(),
  usage: Usage,
  /** Commands that the agent was refused in its last attempt. */
  denied: z.array(z.string()).optional(),
  /** Set before `junro/landed` moves, so that a crash in between can be judged from git. */
  commit: z.string().optional(),
  /** The commit that undid it. */
  reverted: z.string().optional(),
  files: z.array(z.string()).optional(),
  checks: z.array(stored({ name: z.string(), passed: z.boolean() })).optional(),
  endedAt: z.number().optional(),
  outcome: Outcome.optional(),
  cause: Cause.optional(),
  summary: z.string(),
  /** A result that the person has yet to be told of, and one that they have yet to open. */
  unannounced: z.boolean().optional(),
  unread: z.boolean().optional(),
});
export type Run = z.infer<typeof Run>;

export interface RunEnd {
  outcome: Outcome;
  summary?: string;
  cause?: Cause;
  proposal?: Proposal;
}

export const hasRunner = (run: Run): boolean => run.mode !== 'claimed' && run.mode !== 'interactive';

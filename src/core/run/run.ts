import * as z from 'zod';
import { Flag, Proof, Review } from '../review/proof';
import { stored, storedName } from '../stored';
import { Usage } from './events';

export type Outcome =
  | 'landed'
  | 'reported'
  | 'by_hand'
  | 'review'
  | 'question'
  | 'needs'
  | 'report_only'
  | 'never_looked'
  | 'no_means'
  | 'premise_broken'
  | 'cap_reached'
  | 'timed_out'
  | 'failed'
  | 'interrupted';
export const Outcome = storedName<Outcome>();

type CauseKind =
  | 'no-checks'
  | 'no-diff'
  | 'checks-changed'
  | 'submodule'
  | 'already-failing'
  | 'checks'
  | 'conflict'
  | 'commit'
  | 'setup'
  | 'left-aside'
  | 'unfit'
  | 'partly-taken'
  | 'obstacle'
  | 'partial'
  | 'needs'
  | 'needs-unknown'
  | 'needs-cycle'
  | 'needs-again'
  | 'no-result'
  | 'unmet'
  | 'no-verdict'
  | 'agent'
  | 'auth'
  | 'billing'
  | 'quota'
  | 'rate_limit'
  | 'overloaded'
  | 'engine-lost'
  | 'budget'
  | 'refused'
  | 'missing'
  | 'denied'
  | 'unknown'
  | 'stopped'
  | 'runner-died'
  | 'client-gone'
  | 'internal';

/** Something that should not be committed. For a secret, `detail` is its line and its kind, never its text. */
export const Unfit = stored({
  kind: storedName<'secret' | 'installed' | 'large'>(),
  path: z.string(),
  detail: z.string(),
});
export type Unfit = z.infer<typeof Unfit>;

/** Why a run ended as it did, where the outcome alone does not say. */
export const Cause = stored({
  kind: storedName<CauseKind>(),
  /** Output or a message, as it came. */
  detail: z.string().optional(),
  command: z.string().optional(),
  files: z.array(z.string()).optional(),
  /** What is left to do, what the reviewer objects to, or what was left aside. */
  items: z.array(z.string()).optional(),
  /** The cards that landed while the author was at work, and that may have a part in it. Or those that it needs. */
  cards: z.array(z.string()).optional(),
  unfit: z.array(Unfit).optional(),
  /** What kept a reviewer's session from giving a verdict. */
  lack: storedName<'time' | 'answer' | 'block' | 'form' | 'judgement' | 'evidence'>().optional(),
  /** The agent whose account or service is in trouble. It may be the reviewer. */
  agent: z.string().optional(),
  /** The engine on which that trouble was met, or which was lost. */
  engine: z.string().optional(),
  /** When its limit ends, if it said so. */
  resetsAt: z.number().optional(),
});
export type Cause = z.infer<typeof Cause>;

export const Question = stored({ text: z.string(), options: z.array(z.string()) });
export type Question = z.infer<typeof Question>;

/** What its authors say of a card's work, over all the attempts and runs that made it. */
export const Account = stored({
  summary: z.string(),
  assumptions: z.array(z.string()),
  /** `id` is the card that was made of it. */
  followUps: z.array(stored({ title: z.string(), body: z.string(), id: z.string().optional() })),
  commitMessage: z.string().optional(),
  /** The rest of an answer that came as prose alone. */
  remarks: z.string().optional(),
});
export type Account = z.infer<typeof Account>;

const ProposedCard = z.object({ title: z.string(), body: z.string().default('') });

/** A change to the graph that an agent asks for. It waits for the person. */
export const Proposal = stored({
  reason: z.string(),
  title: z.string().optional(),
  body: z.string().optional(),
  doneWhen: z.array(z.string()).optional(),
  /** Prerequisites that it does not need after all. */
  without: z.array(z.string()).optional(),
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

/** A run's place among those that wait to land. */
export const Ticket = stored({
  /** Its commit, which has passed the checks and the review on the base that it had. */
  commit: z.string(),
  /** The runs land in the order of these numbers. */
  number: z.number(),
  /** It holds no agent slot, since it has had to wait. */
  waits: z.boolean().optional(),
  /** It takes a turn of its own, because it conflicted or failed in a train, or because it was accepted. */
  alone: z.boolean().optional(),
  /** Another run has landed it. */
  landed: z.boolean().optional(),
  /** For the views: its place from 1, the card whose runner has the turn, and whether that one is checking it too. */
  place: z.number().optional(),
  behind: z.string().optional(),
  aboard: z.boolean().optional(),
});
export type Ticket = z.infer<typeof Ticket>;

/** `retries` is set if the check passed only after it had failed this often. */
export const CheckResult = stored({ name: z.string(), passed: z.boolean(), retries: z.number().optional() });
export type CheckResult = z.infer<typeof CheckResult>;

/** Work that is carried onto a newer base is checked again, and a retry in either round stays in its proof. */
export function withRetriesOf(other: CheckResult[], checks: CheckResult[]): CheckResult[] {
  return checks.map((check) => {
    const { retries = 0 } = other.find(({ name }) => name === check.name) ?? {};
    return check.passed && retries > (check.retries ?? 0) ? { ...check, retries } : check;
  });
}

export type Stage = 'prepare' | 'author' | 'commit' | 'check' | 'review' | 'land';

/** What a run shows that it is doing. It is finer than its stage. */
export type Step = 'preparing' | 'setup' | 'agent' | 'checks' | 'review' | 'queued' | 'landing';
export const Step = storedName<Step>();

type Mode =
  'supervised' | 'resumed' | 'carried' | 'opening' | 'submitted' | 'accepted' | 'claimed' | 'interactive';

export const Run = stored({
  id: z.string(),
  workflow: z.string(),
  edits: z.boolean(),
  agent: z.string(),
  model: z.string().optional(),
  /** The agent that would have run it, but for a limit. */
  insteadOf: z.string().optional(),
  /** Where its set-up, agents and checks run, if not on this machine. */
  engine: z.string().optional(),
  /** Its engine has yet to start its job. */
  awaitsEngine: z.boolean().optional(),
  /** Its entry into the machine in stages.ts, or that it waits while a client or the person is its author. */
  mode: storedName<Mode>(),
  startedAt: z.number(),
  /** The process whose death interrupts the run. */
  holder: Holder.optional(),
  /** Who gets the run from its runner: once the worktree is open, or when submitted work fails the checks. */
  handBack: stored({ mode: z.enum(['claimed', 'interactive']), holder: Holder.optional() }).optional(),
  stage: storedName<Stage>().optional(),
  step: Step,
  attempt: z.number(),
  attempts: z.number(),
  /** How often the work has gone back to its author, by reason. */
  returns: z.record(z.string(), z.number()).optional(),
  /** What its author had yet to mend when a limit ended the run. */
  observation: Cause.optional(),
  /** Whether its newest author's session gave an answer. It is absent until one begins. */
  answered: z.boolean().optional(),
  autoApply: z.boolean().optional(),
  /** Started by the autopilot, and paid from its budget. */
  auto: z.boolean().optional(),
  /** The person's note to this run, which exports give. Briefs take it from the card's replies. */
  note: z.string().optional(),
  sessionId: z.string().optional(),
  /** The first of its author's ten ports. */
  port: z.number().optional(),
  /** Of the author and the reviewer together. */
  usage: Usage,
  /** Commands that the agent was refused in its last attempt. */
  denied: z.array(z.string()).optional(),
  ticket: Ticket.optional(),
  /** Set before `junro/landed` moves, so that a crash in between can be judged from git. */
  commit: z.string().optional(),
  /** The same work as it is saved on the card's branch, on the base that its author had. */
  saved: z.string().optional(),
  /** The commit that undid it. */
  reverted: z.string().optional(),
  /** A commit of the person's that has its work in another form, as after a squash. */
  takenIn: z.string().optional(),
  /** Its commit was taken off `junro/landed`, to land again on the person's branch. */
  setAside: z.boolean().optional(),
  /** The person has thrown away the work that it left. */
  discarded: z.boolean().optional(),
  files: z.array(z.string()).optional(),
  checks: z.array(CheckResult).optional(),
  /** The exclusive check for which it is waiting its turn. */
  awaitedCheck: z.string().optional(),
  account: Account.optional(),
  proof: Proof.optional(),
  review: Review.optional(),
  /** What in its work deserves a look. */
  flags: z.array(Flag).optional(),
  question: Question.optional(),
  endedAt: z.number().optional(),
  /** Its place among all the runs that have ended on this board, from 1. No clock can disturb it. */
  number: z.number().optional(),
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
  question?: Question;
}

export const hasRunner = (run: Run): boolean => run.mode !== 'claimed' && run.mode !== 'interactive';

export const isWithPerson = (run?: Run): boolean =>
  !run?.outcome &&
  (run?.mode === 'interactive' || (run?.mode === 'opening' && run.handBack?.mode === 'interactive'));

/** Its runner starts the agent sessions, so the run's agent has to be installed. */
export const startsAgents = ({ mode }: Pick<Run, 'mode'>): boolean =>
  ['supervised', 'resumed', 'carried'].includes(mode);

/** The runs whose work is still the card's: it landed, and has been neither undone nor set aside. Oldest first. */
export const landedRuns = ({ runs }: { runs: Run[] }): Run[] =>
  runs.filter(({ outcome, reverted, setAside }) => outcome === 'landed' && !reverted && !setAside);

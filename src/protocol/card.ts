import * as z from 'zod';
import { Action } from './commands';

/** What a run did, and why it can be believed. */
export const ResultView = z.object({
  proof: z.array(z.object({ holds: z.boolean(), text: z.string(), evidence: z.string().optional() })),
  /** The reviewer with its time and cost, and the commit. */
  reviewer: z.string(),
  assumptions: z.array(z.string()),
  noticed: z.array(z.string()),
  worthALook: z.array(z.string()),
});
export type ResultView = z.infer<typeof ResultView>;

export const RunView = z.object({
  id: z.string(),
  outcome: z.string(),
  tone: z.enum(['live', 'good', 'bad']),
  withYou: z.boolean(),
  startedAt: z.number(),
  endedAt: z.number().optional(),
  /** Workflow, agent and usage. */
  facts: z.string(),
  ending: z.string(),
  output: z.string().optional(),
  result: ResultView,
  hasDiff: z.boolean(),
  unread: z.boolean(),
});
export type RunView = z.infer<typeof RunView>;

export const CardDetail = z.object({
  id: z.string(),
  title: z.string(),
  /** Its pull request, in words, and whether there is a page to open. */
  pull: z.object({ text: z.string(), linked: z.boolean() }).optional(),
  body: z.string(),
  doneWhen: z.array(z.string()),
  workflow: z.string(),
  workflowReason: z.string().optional(),
  agent: z.string(),
  origin: z.string().optional(),
  /** Why it needs each prerequisite, by id. */
  reasons: z.record(z.string(), z.string()).optional(),
  files: z.array(z.string()).optional(),
  /** Why its plan saved it paused, for as long as it is. */
  hold: z.string().optional(),
  proposal: z.object({ reason: z.string(), changes: z.array(z.string()) }).optional(),
  question: z.object({ text: z.string(), options: z.array(z.string()) }).optional(),
  /** What the person has told its agents. */
  replies: z.array(z.object({ text: z.string(), question: z.string().optional() })),
  /** The best comes first. */
  actions: z.array(Action),
  moreActions: z.array(Action),
  /** Newest first, as is `history`. */
  runs: z.array(RunView),
  /** Research that was asked from this card. */
  research: z.array(z.object({ id: z.string(), run: RunView.optional() })),
  history: z.array(z.object({ at: z.number(), who: z.string(), what: z.string() })),
});
export type CardDetail = z.infer<typeof CardDetail>;

export const CardEdit = CardDetail.pick({
  title: true,
  body: true,
  doneWhen: true,
  workflow: true,
  agent: true,
}).partial();
export type CardEdit = z.infer<typeof CardEdit>;

/** A long text, fetched when it is opened. A brief with no run is the one that the next run would get. */
export const LongText = z.object({
  kind: z.enum(['brief', 'report', 'diff']),
  id: z.string(),
  runId: z.string().optional(),
});
export type LongText = z.infer<typeof LongText>;

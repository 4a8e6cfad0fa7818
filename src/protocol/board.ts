import * as z from 'zod';
import { GROUPS } from '../core/board/groups';
import { Action } from './commands';

export const Group = z.enum(GROUPS);
export type Group = z.infer<typeof Group>;

const ids = z.array(z.string());

export const RunningView = z.object({
  id: z.string(),
  agent: z.string(),
  step: z.string(),
  /** Says which engine it is on, unless `step` does. */
  where: z.string().optional(),
  /** Its place among the runs that land, from 1. */
  place: z.number().optional(),
  startedAt: z.number(),
  usage: z.string(),
  actions: z.array(Action),
});
export type RunningView = z.infer<typeof RunningView>;

/** A card as the lanes and the graph need it. Its long texts come with `CardDetail`. */
export const CardRow = z.object({
  id: z.string(),
  title: z.string(),
  group: Group,
  workflow: z.string(),
  after: ids,
  inferred: ids,
  waitingFor: ids,
  unread: z.boolean(),
  withYou: z.boolean(),
  /** What the person should know about it, and the best thing to do next. */
  note: z.string().optional(),
  action: Action.optional(),
  run: RunningView.optional(),
});
export type CardRow = z.infer<typeof CardRow>;

export const AutopilotView = z.object({
  on: z.boolean(),
  halt: z.string().optional(),
  budget: z.array(z.object({ label: z.string(), used: z.number(), limit: z.number(), text: z.string() })),
});
export type AutopilotView = z.infer<typeof AutopilotView>;

export const BoardView = z.object({
  /** In rank order. */
  cards: z.array(CardRow),
  criticalPath: ids,
  groupNames: z.record(Group, z.string()),
  autopilot: AutopilotView,
  /** Landed work that the person's branch does not have. */
  unapplied: z.object({ branch: z.string(), cards: z.number(), files: z.number() }).optional(),
  /** Why the board cannot be read. */
  trouble: z.string().optional(),
});
export type BoardView = z.infer<typeof BoardView>;

export const Choices = z.object({
  workflows: ids,
  /** What to call each workflow in the reader's language. */
  workflowNames: z.record(z.string(), z.string()).optional(),
  agents: ids,
});
export type Choices = z.infer<typeof Choices>;

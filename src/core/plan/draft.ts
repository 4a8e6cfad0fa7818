import * as z from 'zod';
import { WorkflowReason } from '../workflow/workflow';

/** First and last line in the plan's text, counted from 1. */
export const Lines = z.tuple([z.number(), z.number()]);
export type Lines = z.infer<typeof Lines>;

/** `evidence` is the sentence that states the prerequisite. It is empty for an inferred one. */
export const DraftLink = z.object({ key: z.string(), inferred: z.boolean(), evidence: z.string() });
export type DraftLink = z.infer<typeof DraftLink>;

/** A piece of work in the plan's words: a card, or a part of one. */
export const DraftStep = z.object({
  title: z.string(),
  body: z.string(),
  doneWhen: z.array(z.string()),
  done: z.boolean(),
  lines: Lines,
});
export type DraftStep = z.infer<typeof DraftStep>;

export const DraftCard = DraftStep.extend({
  /** The key is unique within the draft. Cards get their ids only when they are saved. */
  key: z.string(),
  links: z.array(DraftLink),
  /** The card can be split into these sub-steps or merged cards. There are either none or at least two. */
  steps: z.array(DraftStep),
  flags: z.array(z.object({ kind: z.enum(['too-big', 'vague', 'merged']), evidence: z.string() })),
  workflow: z.string(),
  /** This is absent once the person has chosen the workflow. */
  workflowReason: WorkflowReason.optional(),
});
export type DraftCard = z.infer<typeof DraftCard>;

/** A stated prerequisite that could not become a link. It is shown, never dropped in silence. */
export const DraftProblem = z.object({
  kind: z.enum(['cycle', 'unknown-reference', 'too-many-prerequisites']),
  key: z.string(),
  evidence: z.string(),
});
export type DraftProblem = z.infer<typeof DraftProblem>;

/** A plan as the preview shows it. Its links always form a graph that the board accepts. */
export const Draft = z.object({
  title: z.string(),
  /** Line numbers in the draft refer to this text. */
  text: z.string(),
  cards: z.array(DraftCard),
  invariants: z.array(z.string()),
  /** The parts of the text that made no card. */
  leftovers: z.array(Lines),
  problems: z.array(DraftProblem),
});
export type Draft = z.infer<typeof Draft>;

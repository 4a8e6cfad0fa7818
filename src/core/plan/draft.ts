import * as z from 'zod';
import { WorkflowReason } from '../workflow/workflow';

/** First and last line in the plan's text, counted from 1. */
export const Lines = z.tuple([z.number(), z.number()]);
export type Lines = z.infer<typeof Lines>;

/** `evidence` is the sentence that states the prerequisite. It is empty for an inferred one. */
export const DraftLink = z.object({
  key: z.string(),
  inferred: z.boolean(),
  evidence: z.string(),
  /** What the card needs from its prerequisite, in the planner's words. */
  reason: z.string().optional(),
});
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

/** The fields that a plan fills in and a person may then edit. `after` holds keys, or ids of cards on the board. */
export const Wording = z.object({
  title: z.string(),
  body: z.string(),
  doneWhen: z.array(z.string()),
  after: z.array(z.string()),
});
export type Wording = z.infer<typeof Wording>;

export const DraftCard = DraftStep.extend({
  /** The key is unique within the draft. Cards get their ids only when they are saved. */
  key: z.string(),
  links: z.array(DraftLink),
  /** Every passage that the card comes from, where there is more than `lines`. */
  passages: z.array(Lines).optional(),
  /** The files that the planner expects it to touch. */
  files: z.array(z.string()).optional(),
  /** Work that the plan leaves optional, or that only a person can do. Either is saved paused. */
  hold: z.enum(['optional', 'person']).optional(),
  /** The card can be split into these sub-steps or merged cards. There are either none or at least two. */
  steps: z.array(DraftStep),
  flags: z.array(z.object({ kind: z.enum(['too-big', 'vague', 'merged']), evidence: z.string() })),
  workflow: z.string(),
  /** This is absent once the person has chosen the workflow. */
  workflowReason: WorkflowReason.optional(),
  /** What the text says, where the person has made the card differ from it. */
  planned: Wording.optional(),
  /** In a revision, the card as it is on the board. Its key is then its id. */
  saved: Wording.extend({ id: z.string(), status: z.string(), workflow: z.string() }).optional(),
  /** Ids of its prerequisites that are on the board but not in this draft. */
  outside: z.array(z.string()).optional(),
  /** The plan rewords it, but it is running or finished, so its text is left alone. */
  keepsText: z.boolean().optional(),
  /** Ids of saved cards whose work it took over in the preview. What waited for them waits for it. */
  takesOver: z.array(z.string()).optional(),
});
export type DraftCard = z.infer<typeof DraftCard>;

/** A stated prerequisite that could not become a link. It is shown, never dropped in silence. */
export const DraftProblem = z.object({
  kind: z.enum(['cycle', 'unknown-reference', 'too-many-prerequisites']),
  key: z.string(),
  evidence: z.string(),
});
export type DraftProblem = z.infer<typeof DraftProblem>;

/**
 * The person and the plan changed the same thing. `dropped`: the plan changed a step that the person dropped or
 * deleted. `removed`: the plan no longer has a step whose card the person edited.
 */
export const Clash = z.object({
  key: z.string(),
  field: z.enum(['title', 'body', 'dropped', 'removed']),
  mine: z.string(),
  plan: z.string(),
  chosen: z.enum(['mine', 'plan']),
  /** For `dropped` and `removed`, the card that the choice puts in or leaves out. */
  card: DraftCard.optional(),
});
export type Clash = z.infer<typeof Clash>;

/** How a draft stands to the saved plan that it has been merged with. */
export const Revision = z.object({
  planId: z.string(),
  title: z.string(),
  /** Identifies the text that it was merged with, so that a save in between is noticed. */
  digest: z.string().optional(),
  /** The plan's open cards. Saving archives those that the draft does not have. */
  open: z.array(z.object({ id: z.string(), title: z.string() })),
  clashes: z.array(Clash),
  /** Most titles change, so a front end with no preview asks first. */
  doubtful: z.boolean(),
});
export type Revision = z.infer<typeof Revision>;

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
  /** What the plan is for: its purpose, stack and decisions, and none of its steps. Every brief has it. */
  context: z.string().optional(),
  /** The passages that the context and the invariants come from. */
  contextLines: z.array(Lines).optional(),
  /** Where the text disagrees with itself or with the repository, for the person to settle. */
  contradictions: z.array(z.object({ text: z.string(), passages: z.array(Lines) })).optional(),
  /** The ways in which the outline can be read as cards, the coarsest first. `level` counts from 1 among them. */
  levels: z.array(z.object({ cards: z.number(), examples: z.array(z.string()) })).optional(),
  level: z.number().optional(),
  /** The agent that made the cards. It is absent for the offline split. */
  planner: z.string().optional(),
  /** The steps that the person dropped or deleted, so that a revision does not bring them back. */
  dropped: z.array(Lines).optional(),
  revision: Revision.optional(),
  /** A saved plan of the same shape that seems to be about something else. The draft's cards are new. */
  resembles: z.object({ planId: z.string(), title: z.string(), ids: z.array(z.string()) }).optional(),
});
export type Draft = z.infer<typeof Draft>;

export const passagesOf = (card: DraftCard): Lines[] => card.passages ?? [card.lines];

export const wordingOf = ({ title, body, doneWhen, links, outside = [] }: DraftCard): Wording => ({
  title,
  body,
  doneWhen,
  after: [...links.map((link) => link.key), ...outside],
});

export const numbersIn = (ranges: Lines[], end = Infinity): number[] =>
  ranges.flatMap(([first, last]) =>
    Array.from({ length: Math.min(last, end) - first + 1 }, (_, offset) => first + offset),
  );

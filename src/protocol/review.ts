import * as z from 'zod';
import { CardDetail, ResultView } from './card';
import { Action } from './commands';

// The page makes links of the same `file:line` references that the runner verifies.
export { findReferences } from '../core/run/report';

/** A card on the Review tab. */
export const ReviewCard = z.object({
  id: z.string(),
  title: z.string(),
  kind: z.enum(['question', 'attention', 'worth-a-look', 'landed', 'reported', 'undone']),
  /** Where it and its work stand, in words. */
  tags: z.array(z.string()),
  /** For a card that needs the person: its plan, why it waits, and how many cards wait behind it. */
  plan: z.string().optional(),
  need: z.string().optional(),
  /** What a card that waits for approval asks, so that nobody approves it unread. */
  asks: z.string().optional(),
  holdsUp: z.number().optional(),
  pull: CardDetail.shape.pull,
  question: CardDetail.shape.question,
  proposed: z.array(z.string()).optional(),
  /** A card that landed twice has two, the oldest first. */
  results: z.array(ResultView.extend({ runId: z.string(), summary: z.string(), facts: z.string() })),
  actions: z.array(Action),
});
export type ReviewCard = z.infer<typeof ReviewCard>;

export const ReviewPlan = z.object({
  /** Empty for the cards that come from no plan. */
  id: z.string(),
  title: z.string(),
  progress: z.string(),
  /** Some of its work could go into a pull request. */
  shippable: z.boolean().optional(),
  /** Those that are worth a look come first. */
  cards: z.array(ReviewCard),
});
export type ReviewPlan = z.infer<typeof ReviewPlan>;

export const Bar = z.object({
  kind: z.enum(['done', 'stopped', 'running', 'prerequisite', 'slot', 'person']),
  from: z.number(),
  to: z.number(),
  text: z.string(),
});
export type Bar = z.infer<typeof Bar>;

export const TimelineView = z.object({
  from: z.number(),
  to: z.number(),
  facts: z.string(),
  rows: z.array(z.object({ id: z.string(), title: z.string(), cost: z.string(), bars: z.array(Bar) })),
});
export type TimelineView = z.infer<typeof TimelineView>;

export const ReviewView = z.object({
  totals: z.string(),
  /** Why the landed work cannot be applied as it is. */
  apart: z.string().optional(),
  /** Questions come first. */
  needs: z.array(ReviewCard),
  plans: z.array(ReviewPlan),
  timeline: TimelineView.optional(),
});
export type ReviewView = z.infer<typeof ReviewView>;

/** A line that a run's proof or account cites. */
export const CitedLine = z.object({
  id: z.string(),
  runId: z.string(),
  path: z.string(),
  line: z.number().int().positive(),
});
export type CitedLine = z.infer<typeof CitedLine>;

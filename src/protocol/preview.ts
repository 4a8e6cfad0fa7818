import * as z from 'zod';
import { LIMITS } from '../core/board/edits';
import { Clash, Draft } from '../core/plan/draft';

export const LONGEST_TITLE = LIMITS.title;

/** A draft that is not saved yet. `replaces` is the oversized card that was split into its cards. */
export const Pending = z.object({ draft: Draft, replaces: z.string().optional() });
export type Pending = z.infer<typeof Pending>;

export const SaveAs = z.enum(['new', 'revision']);
export type SaveAs = z.infer<typeof SaveAs>;

export const CardNotes = z.object({
  reason: z.string().optional(),
  flags: z.array(z.object({ text: z.string(), warns: z.boolean() })),
  problems: z.array(z.string()),
  /** In a revision, what the saved card said in each field that changes. */
  changes: z.array(z.string()),
});
export type CardNotes = z.infer<typeof CardNotes>;

export const Preview = Pending.extend({
  /** The notes are in the order of the draft's cards. */
  notes: z.array(CardNotes),
  /** The saved cards that a revision takes off the board. */
  archived: z.array(z.object({ id: z.string(), title: z.string() })),
  /** `mine` and `plan` are worded as the two choices. */
  clashes: z.array(Clash.omit({ card: true }).extend({ text: z.string() })),
});
export type Preview = z.infer<typeof Preview>;
export type PreviewCard = Preview['draft']['cards'][number];

const agent = z.string();

export const PlannerState = z.discriminatedUnion('state', [
  /** Before the first call that the person has not asked for. */
  z.object({ state: z.literal('asking'), agent }),
  z.object({ state: z.literal('working'), agent, activity: z.string() }),
  z.object({ state: z.literal('offered'), agent, cards: z.number() }),
  z.object({ state: z.literal('failed'), agent, reason: z.string() }),
]);
export type PlannerState = z.infer<typeof PlannerState>;

/** `dismiss` declines once, cancels a call or closes a notice. `take` shows the cards that are offered. */
export const PlannerAnswer = z.enum(['agree', 'never', 'dismiss', 'take']);
export type PlannerAnswer = z.infer<typeof PlannerAnswer>;

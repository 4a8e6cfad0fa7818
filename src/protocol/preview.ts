import * as z from 'zod';
import { LIMITS } from '../core/board/edits';
import { Draft } from '../core/plan/draft';

export const LONGEST_TITLE = LIMITS.title;

/** A draft that is not saved yet. `replaces` is the oversized card that was split into its cards. */
export const Pending = z.object({ draft: Draft, replaces: z.string().optional() });
export type Pending = z.infer<typeof Pending>;

export const CardNotes = z.object({
  reason: z.string().optional(),
  flags: z.array(z.object({ text: z.string(), warns: z.boolean() })),
  problems: z.array(z.string()),
  /** In a revision, this is the matching saved card, with the earlier value of each field that changed. */
  earlier: z
    .object({
      id: z.string(),
      /** The plan rewords it, but it is running or finished, so saving leaves its text alone. */
      keepsText: z.boolean(),
      changes: z.array(z.object({ field: z.enum(['title', 'body', 'after']), was: z.string() })),
    })
    .optional(),
});
export type CardNotes = z.infer<typeof CardNotes>;

export const Preview = Pending.extend({
  /** The notes are in the order of the draft's cards. */
  notes: z.array(CardNotes),
  /** This preview replaced another one, which the person can go back to. */
  hasPrevious: z.boolean().optional(),
  revision: z
    .object({ title: z.string(), removed: z.array(z.object({ id: z.string(), title: z.string() })) })
    .optional(),
});
export type Preview = z.infer<typeof Preview>;
export type PreviewCard = Preview['draft']['cards'][number];

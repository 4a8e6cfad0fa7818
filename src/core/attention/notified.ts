import * as z from 'zod';
import { stored, storedName } from '../stored';

/** What the `notify` command gets, besides the project's name. These fields are a promise. */
export const Message = stored({
  event: storedName<'attention' | 'finished'>(),
  cards: z.array(z.string()),
  text: z.string(),
});
export type Message = z.infer<typeof Message>;

/** What the `notify` command has been told. It is kept apart from what an editor has shown. */
export const Notified = stored({
  /** For each card, the need that it was named for. */
  needs: z.record(z.string(), z.string()),
  haltAt: z.number().optional(),
  /** The board's totals when the work last finished. */
  totals: stored({ runs: z.number(), costUsd: z.number() }),
  /** Messages that the command has yet to get, oldest first. */
  outbox: z.array(Message),
  /** Why the command failed the last time, if it did. */
  failure: z.string().optional(),
});
export type Notified = z.infer<typeof Notified>;

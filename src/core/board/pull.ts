import * as z from 'zod';
import { CheckResult } from '../run/run';
import { stored, storedName } from '../stored';

/** What a push puts on the branch. */
const pushed = {
  /** The cards whose work is on the branch, in the order of their commits. */
  cards: z.array(z.string()),
  /** The landed runs of those cards that have been pushed, and those whose undoing has. */
  runs: z.array(z.string()),
  undone: z.array(z.string()).optional(),
  /** Of `head` together with the base, unless the two conflict. */
  checks: z.array(CheckResult).optional(),
  conflicts: z.boolean().optional(),
};

/** A review thread, a review or the failed checks, and the newest card that was made of it. */
const Heard = stored({
  key: z.string(),
  digest: z.string(),
  card: z.string(),
  /** A sync has archived that card. */
  withdrawn: z.boolean().optional(),
});
export type Heard = z.infer<typeof Heard>;

/** A branch that Junro pushes to, and its pull request. It is recorded before the first push. */
export const Pull = stored({
  remote: z.string(),
  /** On the remote. No two of a board's pull requests have the same one. */
  branch: z.string(),
  base: z.string(),
  /** What Junro last pushed. It is absent until a push has succeeded. */
  head: z.string().optional(),
  ...pushed,
  /** Noted before a push, and true once the branch has that commit. */
  pushing: stored({ head: z.string(), ...pushed }).optional(),
  /** These two are absent without `gh` or GitHub. */
  number: z.number().optional(),
  url: z.string().optional(),
  /** As last seen. */
  state: storedName<'open' | 'merged' | 'closed'>(),
  /** What Junro last wrote as the title, and the parts of the description that it has written. */
  title: z.string().optional(),
  written: z.array(z.string()).optional(),
  /** The commits that other people had pushed to the branch at the last sync, oldest first. */
  others: z.array(z.string()).optional(),
  heard: z.array(Heard).optional(),
});
export type Pull = z.infer<typeof Pull>;

/** The newest pull request that has a card's work, or else the one that the card was made for. */
export const pullOf = (
  { pulls = [] }: { pulls?: Pull[] },
  { id, pull }: { id: string; pull?: string },
): Pull | undefined =>
  pulls.findLast(({ cards }) => cards.includes(id)) ?? pulls.find(({ branch }) => branch === pull);

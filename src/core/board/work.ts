import { isWithPerson, landedRuns, type Run } from '../run/run';
import type { Card } from './card';

export type WorkState =
  'none' | 'kept' | 'with-person' | 'awaiting-review' | 'landed' | 'applied' | 'undone' | 'discarded';

/** The one place that decides where a card's newest work stands. `unapplied` holds the ids that git says are. */
export function workStateOf(card: Card, unapplied: ReadonlySet<string>): WorkState {
  const run = runWithWork(card);
  if (isWithPerson(card.runs.at(-1))) return 'with-person';
  if (run && hasUnlandedWork(card)) return awaitsReview(card) ? 'awaiting-review' : 'kept';
  if (landedRuns(card).length > 0) return unapplied.has(card.id) ? 'landed' : 'applied';
  return run?.discarded ? 'discarded' : card.runs.some(({ reverted }) => reverted) ? 'undone' : 'none';
}

/** The last run ended by asking for the person's verdict, on its changes or on an answer that changed nothing. */
export const awaitsReview = ({ status, runs }: Card): boolean =>
  status === 'attention' && runs.at(-1)?.outcome === 'review';

/** Whether the card's worktree may hold changes. A run that was cut short has not said, and so counts. */
export function hasUnlandedWork(card: Card): boolean {
  const run = runWithWork(card);
  if (!run || run.discarded) return false;
  return run.outcome === 'landed' ? !!run.setAside : !run.outcome || run.files?.length !== 0;
}

/** Research changes no file, and neither does a run that ended while it was being prepared. */
export const runWithWork = ({ runs }: Card): Run | undefined =>
  runs.findLast(({ edits, outcome, stage }) => edits && !(outcome && stage === 'prepare'));

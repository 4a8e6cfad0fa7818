import { type Board, cleanId } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import type { Run } from '../../core/run/run';
import type { Project } from '../project';

const hasUnseenRun = (card: Card): boolean => card.runs.some((run) => run.unread || run.unannounced);

/** Records that the person has seen these cards' results, which clears their badges and their pending notices. */
export async function markRead({ store }: Project, ...cardIds: string[]): Promise<void> {
  const ids = new Set(cardIds.map(cleanId));
  const among = (cards: Card[]): Card[] => cards.filter((card) => ids.has(card.id) && hasUnseenRun(card));
  if (among((await store.read()).cards).length === 0) return;
  await store.update((board) => {
    for (const run of among(board.cards).flatMap((card) => card.runs))
      run.unread = run.unannounced = undefined;
  });
}

/** Records that the person has seen this run's summary, so it needs no notice. Its badge stays until the report is opened. */
export async function markAnnounced({ store }: Project, runId: string): Promise<void> {
  const pending = (cards: Card[]): Run | undefined =>
    cards.flatMap((card) => card.runs).find((run) => run.id === runId && run.unannounced);
  if (!pending((await store.read()).cards)) return;
  await store.update((board) => {
    const run = pending(board.cards);
    if (run) run.unannounced = undefined;
  });
}

/** The person has read the digest of `shown`. Runs that have ended since are still unseen. */
export async function markDigestSeen({ store }: Project, shown: Board): Promise<void> {
  if (shown.digest.seen.runs >= shown.totals.runs) return;
  await store.update(({ digest }) => {
    if (digest.seen.runs < shown.totals.runs) digest.seen = shown.totals;
  });
}

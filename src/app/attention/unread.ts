import { cleanId } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import type { Project } from '../project';

const isNews = (card: Card): boolean => card.runs.some((run) => run.unread || run.unannounced);

/** The person has these cards' results before them, so no badge stays and no notice is still to come. */
export async function markRead({ store }: Project, ...cardIds: string[]): Promise<void> {
  const ids = new Set(cardIds.map(cleanId));
  const among = (cards: Card[]): Card[] => cards.filter((card) => ids.has(card.id) && isNews(card));
  if (among((await store.read()).cards).length === 0) return;
  await store.update((board) => {
    for (const run of among(board.cards).flatMap((card) => card.runs))
      run.unread = run.unannounced = undefined;
  });
}

import type { Board } from '../board/board';
import type { Card, Origin } from '../board/card';

/** A question about some lines or about a plan, and its follow-ups. */
export interface Thread {
  /** The id of the card that began it, which may since have been deleted. */
  id: string;
  /** In the order asked. */
  cards: Card[];
  last: Card;
  /** As the newest question saw it. */
  origin: Extract<Origin, { kind: 'selection' | 'plan' }>;
}

export const threadIdOf = (card: Card): string => card.thread ?? card.id;

/** Dismissed ones included. An archived question is tidied away here too. */
export function threadsOf(board: Board): Thread[] {
  const threads = new Map<string, Thread>();
  const asked = board.cards.flatMap((card) => {
    const { origin } = card;
    const placed = origin.kind === 'selection' || (origin.kind === 'plan' && !origin.lines);
    return placed && card.status !== 'archived' ? { card, origin } : [];
  });
  // By id, since the person may have ranked them otherwise.
  for (const { card, origin } of asked.sort((a, b) =>
    a.card.id.localeCompare(b.card.id, 'en', { numeric: true }),
  )) {
    const id = threadIdOf(card);
    threads.set(id, { id, cards: [...(threads.get(id)?.cards ?? []), card], last: card, origin });
  }
  return [...threads.values()];
}

/** `from` is a file or a folder. */
export function renameOrigins(board: Board, from: string, to: string): void {
  for (const { origin } of board.cards)
    if (origin.kind === 'selection' && isUnder(origin.path, from))
      origin.path = to + origin.path.slice(from.length);
}

export const isUnder = (path: string, fileOrFolder: string): boolean =>
  path === fileOrFolder || path.startsWith(`${fileOrFolder}/`);

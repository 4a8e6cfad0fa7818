import type { Board } from '../board/board';
import type { Card, Origin } from '../board/card';
import type { Lines } from './anchor';

/** A question about some lines or about a plan, and its follow-ups. */
export interface Thread {
  /** The id of the card that began it, which may since have been deleted. */
  id: string;
  /** The questions, in the order in which they were asked. */
  cards: Card[];
  last: Card;
  /** The origin of the newest question. */
  origin: Extract<Origin, { kind: 'selection' | 'plan' }>;
}

export const threadIdOf = (card: Card): string => card.thread ?? card.id;

/**
 * The board's threads, dismissed ones included. Archived questions and a plan's own research cards are left out,
 * unless their thread's id is among those `requested` with Go to Origin.
 */
export function threadsOf(board: Board, requested: ReadonlySet<string> = new Set()): Thread[] {
  const threads = new Map<string, Thread>();
  const asked = board.cards.flatMap((card) => {
    const { origin } = card;
    if (origin.kind !== 'selection' && origin.kind !== 'plan') return [];
    const isQuestion = origin.kind === 'selection' || !origin.lines;
    const isShown = (isQuestion && card.status !== 'archived') || requested.has(threadIdOf(card));
    return isShown ? { card, origin } : [];
  });
  // Ids give the order of asking. The board's own order is the person's ranking.
  for (const { card, origin } of asked.sort((a, b) =>
    a.card.id.localeCompare(b.card.id, 'en', { numeric: true }),
  )) {
    const id = threadIdOf(card);
    threads.set(id, { id, cards: [...(threads.get(id)?.cards ?? []), card], last: card, origin });
  }
  return [...threads.values()];
}

/** Records that the file or folder `from` has been renamed. */
export function renameOrigins(board: Board, from: string, to: string): void {
  for (const { origin } of board.cards)
    if (origin.kind === 'selection' && isUnder(origin.path, from))
      origin.path = to + origin.path.slice(from.length);
}

export const isUnder = (path: string, fileOrFolder: string): boolean =>
  path === fileOrFolder || path.startsWith(`${fileOrFolder}/`);

/** How far below the editor's top edge the asked lines may end, for the start of an answer to be surely in view. */
const NEAR_TOP = 6;

/**
 * Whether a thread's newest answer is on screen. The thread is drawn below `lastLine`, and the editor reports only which
 * lines of text are `visible`. So the whole thread is shown if the line after it is, and a first answer has its
 * beginning shown if the thread starts near the top.
 */
export function isAnswerVisible(lastLine: number, questions: number, visible: Lines[]): boolean {
  const top = visible[0]?.[0] ?? 0;
  return visible.some(
    ([first, last]) =>
      first <= lastLine &&
      lastLine <= last &&
      (lastLine < last || (questions === 1 && lastLine - top < NEAR_TOP)),
  );
}

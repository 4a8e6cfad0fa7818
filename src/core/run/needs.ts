import { type Board, cardsById } from '../board/board';
import type { Card } from '../board/card';
import { editCard, idsOf } from '../board/edits';
import { isFinished } from '../board/groups';
import { JUNRO } from '../board/journal';
import { descendantsOf, MOST_PREREQUISITES } from '../board/prerequisites';
import type { Cause } from './run';

const itselfAndLater = (board: Board, card: Card): Set<string> =>
  new Set(idsOf([card, ...descendantsOf(card, board.cards)]));

/** The cards that an author may say it needs. Those that come after its own card are not its business. */
export function cardsToNeed(board: Board, card: Card): Card[] {
  const later = itselfAndLater(board, card);
  return board.cards.filter((other) => !isFinished(other) && !later.has(other.id));
}

/**
 * Adds the prerequisites that an author has asked for, and returns the cause as it then stands. One that has landed
 * meanwhile counts too, because the next run then has its work.
 */
export function addNeeded(board: Board, card: Card, cause: Cause, at: number): Cause {
  const { cards: needed = [], detail = '' } = cause;
  const byId = cardsById(board);
  const after = [...new Set([...card.after, ...needed])];
  const unknown = needed.filter((id) => !byId.has(id));
  if (needed.length === 0 || unknown.length > 0 || after.length > MOST_PREREQUISITES)
    return { ...cause, kind: 'needs-unknown' };
  const later = itselfAndLater(board, card);
  if (needed.some((id) => later.has(id))) return { ...cause, kind: 'needs-cycle' };
  // Another run would find the same files and ask again.
  if (needed.every((id) => card.after.includes(id) && isFinished(byId.get(id))))
    return { ...cause, kind: 'needs-again' };
  editCard(board, card.id, { after }, { who: JUNRO, at });
  card.reasons = { ...Object.fromEntries(needed.map((id) => [id, detail])), ...card.reasons };
  return cause;
}

import { refuse } from '../refusal';
import { type Board, cardOf, cardsById, cardsOf, cleanId } from './board';
import { asPlanned, type Card, setPlanned } from './card';
import { type Act, record } from './journal';
import { checkPrerequisites } from './prerequisites';

// These change the board in place and may refuse halfway: the store then drops its copy, so nothing is half saved.

export const LIMITS = {
  cards: 20_000,
  allText: 50_000_000,
  title: 500,
  body: 100_000,
  doneWhen: 20_000,
} as const;

export type NewCard = Pick<Card, 'title' | 'workflow' | 'origin'> &
  Partial<Omit<Card, 'id'>> & {
    /** A name by which other cards of the same batch can list this one in `after`. */
    key?: string;
  };

/** Each read takes in the whole board, and one that outgrew the longest string could not be read at all. */
export function requireRoom(board: Board, news: readonly Partial<Card>[]): void {
  if (board.cards.length + news.length > LIMITS.cards)
    refuse({ kind: 'too-many-cards', limit: LIMITS.cards });
  const length = [...board.cards, ...news].reduce(
    (sum, { title = '', body = '', doneWhen = [] }) =>
      sum + title.length + body.length + doneWhen.join().length,
    0,
  );
  if (length > LIMITS.allText) refuse({ kind: 'too-much-text', limit: LIMITS.allText });
}

export function addCards(board: Board, news: readonly NewCard[], act: Act): Card[] {
  requireRoom(board, news);
  // The file may have been edited by hand.
  board.nextNumber = board.cards.reduce(
    (next, { id }) => Math.max(next, numberOf(id, board.prefix) + 1),
    board.nextNumber,
  );
  const idAt = (index: number): string => `${board.prefix}${board.nextNumber + index}`;
  const idOfKey = new Map(news.map(({ key }, index) => [key, idAt(index)]));
  const resolve = (names: string[] = []): string[] => names.map((name) => idOfKey.get(name) ?? name);
  const cards = news.map((given, index) => {
    const card: Card & { key?: string } = {
      id: idAt(index),
      folder: act.folder,
      ...given,
      body: given.body ?? '',
      doneWhen: given.doneWhen ?? [],
      after: resolve(given.after),
      inferred: resolve(given.inferred),
      status: given.status ?? 'open',
      paused: given.paused ?? false,
      runs: given.runs ?? [],
    };
    delete card.key;
    return tidy(card);
  });
  board.cards = board.cards.concat(cards);
  board.nextNumber += cards.length;
  checkPrerequisites(cards, cardsById(board));
  if (cards.length > 0) record(board, act, 'added', idsOf(cards));
  return cards;
}

const numberOf = (id: string, prefix: string): number =>
  (id.startsWith(prefix) && Number(id.slice(prefix.length))) || 0;

export type CardChanges = Partial<
  Pick<
    Card,
    'title' | 'body' | 'doneWhen' | 'after' | 'inferred' | 'workflow' | 'workflowReason' | 'agent' | 'model'
  >
>;

/** Fields left undefined stay. An empty `agent` or `model` goes back to the default. */
export function editCard(board: Board, id: string, changes: CardChanges, act: Act): Card {
  const card = cardOf(board, id);
  const before = { ...card };
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  Object.assign(card, Object.fromEntries(given));
  if (changes.workflow) Object.assign(card, { workflowReason: changes.workflowReason, next: undefined });
  tidy(card);
  if (changes.after) checkPrerequisites([card], cardsById(board), before.after);
  const fields = (['title', 'body', 'doneWhen', 'after', 'workflow', 'agent', 'model'] as const).filter(
    (field) => JSON.stringify(card[field]) !== JSON.stringify(before[field]),
  );
  if (fields.length === 0) return card;
  card.obstacle = undefined;
  if (card.origin.kind === 'plan' && card.origin.lines) setPlanned(card, asPlanned(before));
  record(board, act, 'edited', [card.id], fields.join(','));
  return card;
}

/** Moves cards, keeping their order, to just above `beforeId`, or to the bottom. */
export function rankCards(
  board: Board,
  ids: readonly string[],
  beforeId: string | undefined,
  act: Act,
): Card[] {
  const chosen = new Set(cardsOf(board, ids));
  const moved = board.cards.filter((card) => chosen.has(card));
  const place = beforeId === undefined ? board.cards.length : board.cards.indexOf(cardOf(board, beforeId));
  const others = (cards: Card[]): Card[] => cards.filter((card) => !chosen.has(card));
  board.cards = [...others(board.cards.slice(0, place)), ...moved, ...others(board.cards.slice(place))];
  for (const card of moved) card.ranked = true;
  record(board, act, 'ranked', idsOf(moved));
  return moved;
}

export const idsOf = (cards: readonly Card[]): string[] => cards.map((card) => card.id);

function tidy(card: Card): Card {
  card.title = card.title.replace(/[\r\n]+/g, ' ').trim();
  card.body = card.body.replace(/\r\n?/g, '\n');
  card.doneWhen = card.doneWhen.map((condition) => condition.trim()).filter(Boolean);
  card.after = [...new Set(card.after.map(cleanId))];
  card.inferred = card.inferred.filter((id) => card.after.includes(id));
  card.agent ||= undefined;
  card.model ||= undefined;
  if (!card.title) refuse({ kind: 'empty-title' });
  const sizes = { title: card.title, body: card.body, doneWhen: card.doneWhen.join('\n') };
  for (const field of ['title', 'body', 'doneWhen'] as const) {
    if (sizes[field].length > LIMITS[field]) refuse({ kind: 'too-long', field, limit: LIMITS[field] });
  }
  return card;
}

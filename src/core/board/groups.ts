import { type Board, cardsById } from './board';
import type { Card } from './card';
import { findLoop } from './prerequisites';

export const GROUPS = [
  'running',
  'ready',
  'blocked',
  'paused',
  'missing',
  'attention',
  'done',
  'archived',
] as const;
export type Group = (typeof GROUPS)[number];

export interface Standing {
  card: Card;
  group: Group;
  /** The prerequisites that are not met, deleted ones included. */
  waitingFor: string[];
}

/** Archived counts too: a card that was tidied away must not block others unseen. */
export const isFinished = (card: Card | undefined): boolean =>
  card?.status === 'done' || card?.status === 'archived';

/** The one place that decides a card's group. Readiness is never stored. */
export function standingOf(card: Card, byId: ReadonlyMap<string, Card>): Standing {
  const waitingFor = card.after.filter((id) => !isFinished(byId.get(id)));
  return { card, waitingFor, group: groupOf(card, waitingFor, byId) };
}

function groupOf(card: Card, waitingFor: string[], byId: ReadonlyMap<string, Card>): Group {
  if (card.status !== 'open' && card.status !== 'attention') return card.status;
  if (card.paused) return 'paused';
  if (card.status === 'attention') return 'attention';
  if (waitingFor.some((id) => !byId.has(id))) return 'missing';
  return waitingFor.length > 0 ? 'blocked' : 'ready';
}

/** Every card under its group, in rank order. */
export function grouped(board: Board): Record<Group, Standing[]> {
  const byId = cardsById(board);
  const groups = Object.fromEntries(GROUPS.map((group) => [group, [] as Standing[]])) as Record<
    Group,
    Standing[]
  >;
  for (const card of board.cards) {
    const standing = standingOf(card, byId);
    groups[standing.group].push(standing);
  }
  return groups;
}

/** The cards of one group, in rank order. It spares the finished cards, of which there may be thousands. */
export function cardsIn({ cards }: Board, group: Exclude<Group, 'done' | 'archived'>): Card[] {
  const unfinished = cards.filter((card) => !isFinished(card));
  const needed = new Set(unfinished.flatMap(({ after }) => after));
  const byId = new Map(cards.filter(({ id }) => needed.has(id)).map((card) => [card.id, card]));
  return unfinished.filter((card) => standingOf(card, byId).group === group);
}

/** Saving refuses a cycle, so only an edit of the board's file can make one. Its cards would be blocked for good. */
export function loopOn({ cards }: Board): string[] | undefined {
  const waiting = cards.filter((card) => card.after.length > 0 && !isFinished(card));
  return findLoop(waiting, new Map(waiting.map((card) => [card.id, card])));
}

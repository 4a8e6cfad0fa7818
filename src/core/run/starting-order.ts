import type { Card } from '../board/card';
import { isFinished } from '../board/groups';

/**
 * A card that the person has ranked keeps its place. The cards between two such places are of equal rank, and of those
 * the one with the longest chain of cards waiting for it goes first.
 */
export function startingOrder(cards: readonly Card[], candidates: readonly Card[]): Card[] {
  const chains = chainLengths(cards.filter((card) => !isFinished(card)));
  const ranks = new Map<string, number>();
  let rank = 0;
  for (const { id, ranked } of cards) {
    ranks.set(id, ranked ? rank + 1 : rank);
    if (ranked) rank += 2;
  }
  const of = (values: Map<string, number>, { id }: Card): number => values.get(id) ?? 0;
  return candidates.toSorted((a, b) => of(ranks, a) - of(ranks, b) || of(chains, b) - of(chains, a));
}

/** For each card, the longest chain that waits for it. It works back from the last cards, as a chain can be 10,000 deep. */
function chainLengths(cards: Card[]): Map<string, number> {
  const byId = new Map(cards.map((card) => [card.id, card]));
  const waiting = new Map<string, number>();
  for (const id of cards.flatMap(({ after }) => after)) waiting.set(id, (waiting.get(id) ?? 0) + 1);
  const lengths = new Map<string, number>();
  const measured = cards.filter(({ id }) => !waiting.has(id));
  for (const card of measured) {
    for (const id of card.after) {
      lengths.set(id, Math.max(lengths.get(id) ?? 0, (lengths.get(card.id) ?? 0) + 1));
      waiting.set(id, (waiting.get(id) ?? 0) - 1);
      const before = byId.get(id);
      if (before && waiting.get(id) === 0) measured.push(before);
    }
  }
  return lengths;
}

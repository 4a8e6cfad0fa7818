import type { Card } from '../board/card';
import { chainLengths } from '../board/chains';
import { isFinished } from '../board/groups';

/**
 * A card that the person has ranked keeps its place. The cards between two such places are of equal rank, and of those
 * the one with the longest chain of cards waiting for it goes first.
 */
export function startingOrder(cards: readonly Card[], candidates: readonly Card[]): Card[] {
  const chains = chainLengths(dependentsOf(cards.filter((card) => !isFinished(card))));
  const ranks = new Map<string, number>();
  let rank = 0;
  for (const { id, ranked } of cards) {
    ranks.set(id, ranked ? rank + 1 : rank);
    if (ranked) rank += 2;
  }
  const of = (values: Map<string, number>, { id }: Card): number => values.get(id) ?? 0;
  return candidates.toSorted((a, b) => of(ranks, a) - of(ranks, b) || of(chains, b) - of(chains, a));
}

/** For each card, those that wait for it. */
function dependentsOf(cards: Card[]): Map<string, string[]> {
  const dependents = new Map<string, string[]>(cards.map(({ id }) => [id, []]));
  for (const { id, after } of cards) for (const each of after) dependents.get(each)?.push(id);
  return dependents;
}

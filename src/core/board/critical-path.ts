import type { Card } from './card';
import { chainLengths } from './chains';
import { isFinished } from './groups';

/**
 * The longest chain of unfinished cards, first to last: however many agents run, these take turns. Of equal
 * chains, the one whose last card ranks highest. Empty when no card waits for another.
 */
export function criticalPath(cards: readonly Card[]): string[] {
  const before = new Map(cards.filter((card) => !isFinished(card)).map(({ id, after }) => [id, after]));
  const lengths = chainLengths(before);
  const lengthOf = (id?: string): number => lengths.get(id ?? '') ?? 0;
  const longest = (ids: readonly string[]): string | undefined =>
    ids.reduce<string | undefined>((best, id) => (lengthOf(id) > lengthOf(best) ? id : best), undefined);

  const path = new Set<string>();
  let id = longest([...before.keys()]);
  for (; id && !path.has(id); id = longest(before.get(id) ?? [])) path.add(id);
  return path.size > 1 ? [...path].reverse() : [];
}

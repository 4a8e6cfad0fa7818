import type { Card } from './card';
import { isFinished } from './groups';

/**
 * The longest chain of unfinished cards, first to last: however many agents run, these take turns. Of equal
 * chains, the one whose last card ranks highest. Empty when no card waits for another.
 */
export function criticalPath(cards: readonly Card[]): string[] {
  const open = new Map(cards.filter((card) => !isFinished(card)).map((card) => [card.id, card]));
  const lengths = new Map<string, number>();
  const lengthOf = (id?: string): number => lengths.get(id ?? '') ?? 0;
  const longest = (ids: readonly string[]): string | undefined =>
    ids.reduce<string | undefined>((best, id) => (lengthOf(id) > lengthOf(best) ? id : best), undefined);

  // No recursion: chains can be 10,000 deep. A card stays on the stack while its prerequisites are measured.
  const stack = [...open.values()];
  const entered = new Set<string>();
  for (let card = stack.at(-1); card; card = stack.at(-1)) {
    if (entered.has(card.id)) {
      if (!lengths.has(card.id)) lengths.set(card.id, 1 + lengthOf(longest(card.after)));
      stack.pop();
    } else {
      entered.add(card.id);
      stack.push(...card.after.flatMap((id) => (entered.has(id) ? [] : (open.get(id) ?? []))));
    }
  }

  const path = new Set<string>();
  let id = longest([...open.keys()]);
  for (; id && !path.has(id); id = longest(open.get(id)?.after ?? [])) path.add(id);
  return path.size > 1 ? [...path].reverse() : [];
}

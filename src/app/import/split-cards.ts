import type { Card } from '../../core/board/card';
import type { LinkChange } from './merge-links';

/**
 * The source still speaks of a card that the person has split. A link to it is a link to its last parts, and a link
 * from it is a link from its first parts.
 */
export function throughParts(
  changes: readonly LinkChange[],
  parts: ReadonlyMap<string, string[]>,
  cards: ReadonlyMap<string, Card>,
): LinkChange[] {
  const last = (id: string): string[] => parts.get(id)?.flatMap(last) ?? [id];
  const planOf = (card: Card | undefined): string | undefined =>
    card?.origin.kind === 'plan' ? card.origin.id : undefined;
  const first = (whole: Card): Card[] => {
    const plan = planOf(cards.get(parts.get(whole.id)?.[0] ?? ''));
    if (plan === undefined) return [whole];
    const own = [...cards.values()].filter((card) => planOf(card) === plan);
    const inside = new Set(own.filter(({ status }) => status !== 'done').flatMap(({ id }) => last(id)));
    return [whole, ...own.filter(({ after }) => !after.some((id) => inside.has(id))).flatMap(first)];
  };
  return changes.flatMap(({ card, add, remove }) =>
    first(card).map((each) => ({
      card: each,
      add: add.flatMap(last),
      remove: [...remove, ...remove.flatMap(last)],
    })),
  );
}

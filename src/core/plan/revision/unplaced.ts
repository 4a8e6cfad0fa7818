import { asPlanned, type Card } from '../../board/card';
import { linesOf } from '../cards/leftovers';
import type { Lines } from '../draft';
import { similarity, termsOf } from '../vocabulary/similarity';
import { append } from './likeness';

/**
 * Finds the steps of cards whose planner named no lines, by their words. Each card gets the step that is most like it,
 * and each step that is left gets the card that is most like it, if any is.
 */
export function placeCards(cards: Card[], steps: Lines[], text: string): Map<string, Lines[]> {
  const lines = linesOf(text);
  const stepTerms = steps.map(([first, last]) => termsOf(lines.slice(first - 1, last).join('\n')));
  const pairs = cards.flatMap((card, place) => {
    const { title, body } = asPlanned(card);
    const [named, told] = [termsOf(title), termsOf(`${title}\n${body}`)];
    return steps.map((step, at) => {
      const terms = stepTerms[at] ?? new Set<string>();
      const distance = Math.abs(place / cards.length - at / steps.length);
      return { id: card.id, step, distance, score: similarity(named, terms) + similarity(told, terms) };
    });
  });
  pairs.sort((a, b) => b.score - a.score || a.distance - b.distance);

  const placed = new Map<string, Lines[]>();
  for (const { id, step } of pairs) if (!placed.has(id)) placed.set(id, [step]);
  const taken = new Set([...placed.values()].flat());
  for (const { id, step, score } of pairs) {
    if (score === 0 || taken.has(step)) continue;
    taken.add(step);
    append(placed, id, step);
  }
  return placed;
}

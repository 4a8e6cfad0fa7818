import type { DraftCard } from '../draft';
import type { Graph } from '../prerequisites/graph';
import { termsOf } from '../vocabulary/similarity';
import { wordsOf } from './origin';
import { contains, overlap, shareIn } from './source';

/** A step that the offline split found, with the planner's cards that hold it. */
export interface HeldStep {
  step: DraftCard;
  holders: DraftCard[];
}

/**
 * A wide range of lines could hide a dropped step, so a card that reaches beyond a step must also speak of it.
 * The earlier format words its cards freely, so if `isLoose`, one word will do.
 */
export function holdersOf(steps: DraftCard[], cards: DraftCard[], isLoose: boolean): HeldStep[] {
  const terms = new Map(cards.map((card) => [card, termsOf(wordsOf(card))]));
  return steps.map((step) => {
    const own = cards.filter((card) => contains(step.lines, card.lines));
    if (own.length > 0) return { step, holders: own };
    const title = termsOf(step.title);
    const near = cards
      .filter((card) => (card.passages ?? [card.lines]).some((passage) => overlap(passage, step.lines)))
      .map((card) => ({ card, share: shareIn(title, terms.get(card) ?? new Set()) }));
    const best = Math.max(isLoose ? Number.MIN_VALUE : 0.5, ...near.map(({ share }) => share));
    return { step, holders: near.filter(({ share }) => share === best).map(({ card }) => card) };
  });
}

/** Puts back the links that the text states and the planner left out. One that would close a loop is reported. */
export function keepStatedLinks(held: HeldStep[], graph: Graph): void {
  const keysOf = new Map(held.map(({ step, holders }) => [step.key, holders.map(({ key }) => key)]));
  for (const { step } of held) {
    for (const { key, inferred, evidence } of step.links) {
      if (inferred || !evidence) continue;
      const before = keysOf.get(key) ?? [];
      const after = keysOf.get(step.key) ?? [];
      const isKept = after.some((card) =>
        before.some((other) => other === card || graph.precedes(other, card)),
      );
      if (isKept) continue;
      for (const card of after) {
        if (before.length === 0) graph.report({ kind: 'unknown-reference', key: card, evidence });
        for (const other of graph.latest(before)) graph.link(card, { key: other, inferred, evidence });
      }
    }
  }
}

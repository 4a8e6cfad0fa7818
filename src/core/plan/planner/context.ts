import { leftoversOf } from '../cards/leftovers';
import type { DraftCard, Lines } from '../draft';
import { similarity, termsOf } from '../vocabulary/similarity';
import { lettersOf, shareIn, type Source } from './source';

/** A shorter title, such as "Search", is also an ordinary way to speak of the product. */
const DISTINCT_TERMS = 3;
const SAME_SENTENCE = 0.8;

/** Takes out the sentences that give a card's step, or else every agent would be told to do it. */
export function withoutSteps(context: string, cards: DraftCard[]): string {
  const titles = cards.map(({ title }) => ({ letters: lettersOf(title), terms: termsOf(title) }));
  const isStep = (sentence: string): boolean => {
    const letters = lettersOf(sentence);
    const terms = termsOf(sentence.replace(/^\W*\d+[.)]/, ''));
    return titles.some(
      (title) =>
        similarity(title.terms, terms) >= SAME_SENTENCE ||
        (title.terms.size >= DISTINCT_TERMS && letters.includes(title.letters)),
    );
  };
  return context
    .split(/(?<=\n|\D[.!?] |[。！？])/)
    .map((sentence) => (isStep(sentence) ? sentence.replace(/.+/, '') : sentence))
    .join('')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** Of the lines that the planner says that the context comes from, returns those that it really tells. */
export function linesTold(context: string, claimed: Lines[], source: Source): Lines[] {
  const told = termsOf(context);
  const untold = source.lines.flatMap((line, index): Lines[] => {
    const number = index + 1;
    const isClaimed = claimed.some(([first, last]) => first <= number && number <= last);
    // A heading such as "Background" says nothing that could be lost.
    const isTold = isClaimed && (/^#+ /.test(line) || shareIn(termsOf(line), told) >= 0.5);
    return isTold ? [] : [[number, number]];
  });
  return leftoversOf(source.text, untold);
}

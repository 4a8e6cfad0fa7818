import type { Lines } from '../draft';
import { sharedTerms, termsOf } from '../vocabulary/similarity';
import type { AnsweredCard } from './answer';
import { lettersOf, shareIn, type Source } from './source';

/** Where a card comes from. `lines` is the passage that names it. */
export interface Origin {
  lines: Lines;
  passages: Lines[];
}

export const wordsOf = ({
  title,
  body,
  doneWhen,
}: Pick<AnsweredCard, 'title' | 'body' | 'doneWhen'>): string => [title, body, ...doneWhen].join('\n');

/** Returns a card's origin, or else why it cannot come from where it says. */
export function originOf(card: AnsweredCard, source: Source): Origin | string {
  const claimed = card.passages ?? (card.lines ? [card.lines] : []);
  const passages = source.existing(claimed);
  if (passages.length === 0 || passages.length < claimed.length)
    return `its passages must be lines that hold text, from 1 to ${source.lines.length}`;

  const quote = lettersOf(card.quote);
  const lines = passages.find((passage) => lettersOf(source.textOf([passage])).includes(quote));
  if (!quote || !lines) return 'its quote is not in its passages';

  // An invented card can carry a true quote, so the title has to speak of the same thing.
  const title = termsOf(card.title);
  const isNamed =
    shareIn(title, termsOf(source.textOf(passages))) >= 0.5 || shareIn(termsOf(card.quote), title) > 0.5;
  return isNamed ? { lines, passages } : "its title does not use its passages' words";
}

/** The earlier format has no quotes, leaves `lines` optional and words its titles freely, so less can be checked. */
export function looseOriginOf(card: AnsweredCard, source: Source, hasSteps: boolean): Origin | string {
  const [lines] = source.existing([card.lines ?? [1, source.lines.length]]);
  if (!lines) return `its lines must hold text, and be from 1 to ${source.lines.length}`;
  // The parts of one task may be put in wholly new words, and such a card claims no lines.
  const isPart = !hasSteps && !card.lines;
  return isPart || sharedTerms(termsOf(wordsOf(card)), termsOf(source.textOf([lines]))) > 0
    ? { lines, passages: [lines] }
    : 'it has no word in common with its lines';
}

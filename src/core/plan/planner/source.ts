import { linesOf } from '../cards/leftovers';
import type { Lines } from '../draft';
import { sharedTerms } from '../vocabulary/similarity';

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Only letters and digits are compared, because a copy often differs in markup, spacing and quotation marks. */
export const lettersOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\]\([^()\s]*\)/g, '')
    .replace(/[^\p{L}\p{N}]/gu, '');

/** How much of `part` is in `whole`, from 0 to 1. */
export const shareIn = (part: Set<string>, whole: Set<string>): number =>
  part.size === 0 ? 1 : sharedTerms(part, whole) / part.size;

export const overlap = (a: Lines, b: Lines): boolean => a[0] <= b[1] && b[0] <= a[1];
export const contains = (outer: Lines, inner: Lines): boolean => outer[0] <= inner[0] && inner[1] <= outer[1];

/** The text that a planner's claims are checked against. */
export class Source {
  readonly lines: string[];
  private readonly letters: string;

  constructor(readonly text: string) {
    this.lines = linesOf(text);
    this.letters = lettersOf(text);
  }

  textOf(passages: Lines[]): string {
    return passages.map(([first, last]) => this.lines.slice(first - 1, last).join('\n')).join('\n');
  }

  has(quote: string): boolean {
    const letters = lettersOf(quote);
    return letters.length > 3 && this.letters.includes(letters);
  }

  /** Returns the ranges that hold some of the text, in order, cut off at its end. */
  existing(passages: Lines[]): Lines[] {
    return passages
      .filter((passage) => passage.every(Number.isInteger) && passage[0] >= 1 && passage[0] <= passage[1])
      .map(([first, last]): Lines => [first, Math.min(last, this.lines.length)])
      .filter((passage) => this.textOf([passage]).trim() !== '')
      .sort((a, b) => a[0] - b[0]);
  }
}

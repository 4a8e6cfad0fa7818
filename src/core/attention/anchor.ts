import type { Selection } from '../board/card';

export type Lines = Selection['lines'];
/** Lines as they were when a question was asked about them. */
export type Anchor = Pick<Selection, 'lines' | 'text' | 'around'>;

const LINES_AROUND = 3;
/** Lines that are repeated elsewhere in the file are told apart only by their neighbours, so more of those are kept. */
const LINES_AROUND_REPEATED = 10;
/** A minified file has lines that are too long to keep, and that would not help to find anything. */
const LONGEST_NEIGHBOUR = 300;

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** The lines without white space, so that indentation and a formatter's spacing do not count as changes. */
export const bareLines = (text: string): string[] => linesOf(text).map((line) => line.replace(/\s+/g, ''));

/** Longer lines are better evidence, so lines are weighed by their length. */
export const weightOf = (lines: string[]): number => lines.reduce((sum, line) => sum + line.length, 0);

export function anchorAt(file: string, [first, last]: Lines): Anchor {
  const lines = linesOf(file);
  const count = isRepeated(bareLines(file), [first, last]) ? LINES_AROUND_REPEATED : LINES_AROUND;
  const neighbours = (from: number, to: number): string =>
    lines
      .slice(Math.max(0, from), to)
      .map((line) => (line.length > LONGEST_NEIGHBOUR ? '' : line))
      .join('\n');
  return {
    lines: [first, last],
    text: lines.slice(first - 1, last).join('\n'),
    around: [neighbours(first - 1 - count, first - 1), neighbours(last, last + count)],
  };
}

/** Whether the lines also stood elsewhere in their file when the question was asked. */
export const wasRepeated = ({ around }: Anchor): boolean =>
  !!around?.some((text) => linesOf(text).length > LINES_AROUND);

function isRepeated(file: string[], [first, last]: Lines): boolean {
  const own = file.slice(first - 1, last);
  const others = new Set(file.toSpliced(first - 1, own.length));
  return weightOf(own.filter((line) => others.has(line))) * 2 >= weightOf(own);
}

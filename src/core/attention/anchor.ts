import type { Selection } from '../board/card';

export type Lines = Selection['lines'];
/** Lines as they were when a question was asked about them. */
export type Anchor = Pick<Selection, 'lines' | 'text' | 'around'>;

const LINES_AROUND = 3;
/** A minified file has lines that are no use as a landmark, and too long to keep. */
const LONGEST_LANDMARK = 300;

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

export function anchorAt(file: string, [first, last]: Lines): Anchor {
  const lines = linesOf(file);
  const landmarks = (from: number, to: number): string =>
    lines
      .slice(Math.max(0, from), to)
      .map((line) => (line.length > LONGEST_LANDMARK ? '' : line))
      .join('\n');
  return {
    lines: [first, last],
    text: lines.slice(first - 1, last).join('\n'),
    around: [landmarks(first - 1 - LINES_AROUND, first - 1), landmarks(last, last + LINES_AROUND)],
  };
}

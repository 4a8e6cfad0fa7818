import type { Lines } from '../draft';

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** Returns the stretches of text that no range covers, without blank lines at their ends. */
export function leftoversOf(text: string, covered: Lines[]): Lines[] {
  const lines = linesOf(text);
  const taken = new Uint8Array(lines.length + 1);
  for (const [first, last] of covered) taken.fill(1, first, last + 1);

  const leftovers: Lines[] = [];
  let open: Lines | undefined;
  lines.forEach((line, index) => {
    const number = index + 1;
    if (taken[number]) open = undefined;
    else if (line.trim() === '') return;
    else if (open) open[1] = number;
    else leftovers.push((open = [number, number]));
  });
  return leftovers;
}

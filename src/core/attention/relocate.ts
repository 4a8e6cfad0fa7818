import { type Anchor, type Lines, linesOf } from './anchor';

export interface Found {
  lines: Lines;
  /** How much of the text and its surroundings is still there, from 0 to 1. */
  likeness: number;
}

/** A line that comes more often than this, such as a closing brace, says nothing about where to look. */
const MOST_COPIES = 100;
/** How far edits among the lines may have pushed them apart. */
const LEAST_SLACK = 12;
const MOST_TRIED = 20;

/** Indentation and a formatter's spacing are no change. */
const bare = (text: string): string[] => linesOf(text).map((line) => line.replace(/\s+/g, ''));
const weightOf = (lines: string[]): number => lines.reduce((sum, line) => sum + line.length, 0);

/** Where the anchor's lines are in a file that may have been edited since. Undefined when they are gone. */
export function relocate(anchor: Anchor, content: string): Found | undefined {
  const file = bare(content);
  const [above = [], below = []] = anchor.around?.map((text) => (text ? bare(text) : [])) ?? [];
  const own = bare(anchor.text);
  const wanted = [...above, ...own, ...below];
  const places = new Map(wanted.map((line) => [line, [] as number[]]));
  file.forEach((line, index) => line && places.get(line)?.push(index));

  // Each line that is still there votes for where the whole must begin.
  const home = anchor.lines[0] - 1 - above.length;
  const votes = new Map([[home, 0]]);
  wanted.forEach((line, offset) => {
    const copies = places.get(line) ?? [];
    if (copies.length > MOST_COPIES) return;
    for (const index of copies) votes.set(index - offset, (votes.get(index - offset) ?? 0) + line.length);
  });
  const fits = [...votes]
    .sort(([a, forA], [b, forB]) => forB - forA || Math.abs(a - home) - Math.abs(b - home))
    .slice(0, MOST_TRIED)
    .map(([start]) => fit(wanted, align(wanted, places, start), above.length, own.length, file));
  // The lines themselves, wherever they went, come first. Surroundings alone count only where they fit best.
  return (fits.find((each) => each?.itself) ?? fits[0])?.found;
}

/** For each wanted line, its index in the file, in order and near where `start` puts it. */
function align(wanted: string[], places: Map<string, number[]>, start: number): (number | undefined)[] {
  const slack = Math.max(LEAST_SLACK, wanted.length);
  const copiesOf = (offset: number): number[] => places.get(wanted[offset] ?? '') ?? [];
  const at = wanted.map((_, offset) =>
    copiesOf(offset).includes(start + offset) ? start + offset : undefined,
  );
  let previous = -1;
  wanted.forEach((_, offset) => {
    const next = at.find((index, later) => later > offset && index !== undefined) ?? Infinity;
    const distance = (index: number): number => Math.abs(index - start - offset);
    at[offset] ??= copiesOf(offset)
      .filter((index) => index > previous && index < next && distance(index) <= slack)
      .sort((a, b) => distance(a) - distance(b))[0];
    previous = at[offset] ?? previous;
  });
  return at;
}

function fit(
  wanted: string[],
  at: (number | undefined)[],
  from: number,
  count: number,
  file: string[],
): { found: Found; itself: boolean } | undefined {
  const kept = at.flatMap((index, offset) => (index === undefined ? [] : { offset, index }));
  const weight = (some: typeof kept): number => weightOf(some.map(({ offset }) => wanted[offset] ?? ''));
  const likeness = weight(kept) / Math.max(1, weightOf(wanted));
  const to = from + count - 1;
  const own = kept.filter(({ offset }) => offset >= from && offset <= to);
  const [above, below] = [
    kept.findLast(({ offset }) => offset < from),
    kept.find(({ offset }) => offset > to),
  ];
  const itself = weight(own) * 2 >= Math.max(1, weightOf(wanted.slice(from, to + 1)));
  // Rewritten lines are known only by what surrounds them. The file's own edge counts as a neighbour.
  const hasAbove = above ?? !wanted.slice(0, from).some(Boolean);
  const hasBelow = below ?? !wanted.slice(to + 1).some(Boolean);
  const around = kept.filter((each) => !own.includes(each));
  const surrounded =
    hasAbove && hasBelow && weight(around) * 2 > weightOf(wanted) - weightOf(wanted.slice(from, to + 1));
  if (!itself && !surrounded) return undefined;

  const head = (itself ? own[0] : above) ?? { offset: 0, index: 0 };
  const tail = (itself ? own.at(-1) : below) ?? { offset: wanted.length - 1, index: file.length - 1 };
  const first = Math.max(head.index + from - head.offset, (above?.index ?? -1) + 1);
  const last = Math.min(tail.index + to - tail.offset, (below?.index ?? file.length) - 1);
  if (!file.slice(first, last + 1).some(Boolean)) return undefined;
  return { found: { lines: [first + 1, last + 1], likeness }, itself };
}

/** Lines to search other files for when the anchor's own file is gone: its longest, since one may have changed. */
export function landmarksOf({ text, around = ['', ''] }: Anchor): string[] {
  const lines = new Set([text, ...around].flatMap(linesOf).map((line) => line.trim().slice(0, 200).trim()));
  return [...lines]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .slice(0, 3);
}

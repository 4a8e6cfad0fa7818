import { type Anchor, bareLines, type Lines, linesOf, wasRepeated, weightOf } from './anchor';

export interface Found {
  lines: Lines;
  /** How much of the text and its neighbours is still there, from 0 to 1. */
  likeness: number;
}

/** The anchor's own lines with their neighbours. The own lines are those from `from` to `to`, inclusive. */
interface Pattern {
  lines: string[];
  from: number;
  to: number;
}

/** A line of the pattern, by its `offset` there, that was found at `index` in the file. */
interface Match {
  offset: number;
  index: number;
}

/** One place in the file where the pattern might be. */
interface Candidate {
  /** Absent if the anchor's lines are not here, or have been deleted from here. */
  found?: Found;
  /** At least half of the anchor's own text is here. */
  hasOwnText: boolean;
  /** How well the neighbours match. The nearer ones count for more. */
  neighbours: number;
  /** How many lines it is from the place where the question was asked. */
  distance: number;
}

/** A line that comes more often than this, such as a closing brace, says nothing about where to look. */
const MOST_COPIES = 100;
/** Edits among the lines may have pushed them at least this far apart. */
const LEAST_SLACK = 12;
const MOST_CANDIDATES = 20;

/** Finds the anchor's lines in a file that may have been edited since. Gives undefined when they are gone. */
export function relocate(anchor: Anchor, content: string): Found | undefined {
  const file = bareLines(content);
  const [above = [], below = []] = anchor.around?.map((text) => (text ? bareLines(text) : [])) ?? [];
  const own = bareLines(anchor.text);
  const pattern = {
    lines: [...above, ...own, ...below],
    from: above.length,
    to: above.length + own.length - 1,
  };
  const copies = new Map(pattern.lines.map((line) => [line, [] as number[]]));
  file.forEach((line, index) => line && copies.get(line)?.push(index));

  const oldStart = anchor.lines[0] - 1 - above.length;
  const candidates = likelyStarts(pattern, copies, oldStart)
    .map((start) => ({
      ...judge(pattern, align(pattern, copies, start), file),
      distance: Math.abs(start - oldStart),
    }))
    .sort((a, b) => b.neighbours - a.neighbours || a.distance - b.distance);

  // A copy of repeated lines proves nothing, so only their neighbours can say where they are.
  if (wasRepeated(anchor)) return candidates[0]?.found;
  // A whole block that was unique is followed wherever it went. A single line is too easily matched by chance.
  const isBlock = own.filter(Boolean).length > 1;
  const withText = candidates.find(({ hasOwnText }) => hasOwnText);
  return isBlock ? (withText ?? candidates[0])?.found : (candidates[0]?.found ?? withText?.found);
}

/** Each line that is still in the file votes for the index at which the pattern would have to begin. */
function likelyStarts({ lines }: Pattern, copies: Map<string, number[]>, oldStart: number): number[] {
  const votes = new Map([[oldStart, 0]]);
  lines.forEach((line, offset) => {
    const indexes = copies.get(line) ?? [];
    if (indexes.length > MOST_COPIES) return;
    for (const index of indexes) votes.set(index - offset, (votes.get(index - offset) ?? 0) + line.length);
  });
  return [...votes]
    .sort(([a, forA], [b, forB]) => forB - forA || Math.abs(a - oldStart) - Math.abs(b - oldStart))
    .slice(0, MOST_CANDIDATES)
    .map(([start]) => start);
}

/** Matches the pattern's lines to the file's, in order and near where `start` puts them. */
function align({ lines, from, to }: Pattern, copies: Map<string, number[]>, start: number): Match[] {
  const slack = Math.max(LEAST_SLACK, lines.length);
  const copiesOf = (offset: number): number[] => copies.get(lines[offset] ?? '') ?? [];
  const isOwn = (offset: number): number => Number(offset >= from && offset <= to);
  const at = lines.map((_, offset) =>
    copiesOf(offset).includes(start + offset) ? start + offset : undefined,
  );
  // Neighbours are placed first, rare ones before common ones, so that a copy beyond them is not taken for the lines.
  const unplaced = [...lines.keys()]
    .filter((offset) => at[offset] === undefined && copiesOf(offset).length > 0)
    .sort((a, b) => isOwn(a) - isOwn(b) || copiesOf(a).length - copiesOf(b).length);
  for (const offset of unplaced) {
    const previous = at.findLast((index, other) => other < offset && index !== undefined) ?? -1;
    const next = at.find((index, other) => other > offset && index !== undefined) ?? Infinity;
    const distance = (index: number): number => Math.abs(index - start - offset);
    at[offset] = copiesOf(offset)
      .filter((index) => index > previous && index < next && distance(index) <= slack)
      .sort((a, b) => distance(a) - distance(b))[0];
  }
  return at.flatMap((index, offset) => (index === undefined ? [] : { offset, index }));
}

function judge({ lines, from, to }: Pattern, matches: Match[], file: string[]): Omit<Candidate, 'distance'> {
  const weight = (some: Match[]): number => weightOf(some.map(({ offset }) => lines[offset] ?? ''));
  const own = matches.filter(({ offset }) => offset >= from && offset <= to);
  const around = matches.filter(({ offset }) => offset < from || offset > to);
  const neighbours = around.reduce(
    (sum, match) => sum + weight([match]) / Math.sqrt(Math.max(from - match.offset, match.offset - to)),
    0,
  );
  const above = around.findLast(({ offset }) => offset < from);
  const below = around.find(({ offset }) => offset > to);
  const ownWeight = weightOf(lines.slice(from, to + 1));
  const hasOwnText = weight(own) * 2 >= Math.max(1, ownWeight);
  // Rewritten lines are known only by their neighbours. The file's own edge counts as a neighbour.
  const hasAbove = above ?? !lines.slice(0, from).some(Boolean);
  const hasBelow = below ?? !lines.slice(to + 1).some(Boolean);
  const isSurrounded = hasAbove && hasBelow && weight(around) * 2 > weightOf(lines) - ownWeight;
  if (!hasOwnText && !isSurrounded) return { hasOwnText, neighbours };

  const head = (hasOwnText ? own[0] : above) ?? { offset: 0, index: 0 };
  const tail = (hasOwnText ? own.at(-1) : below) ?? { offset: lines.length - 1, index: file.length - 1 };
  const first = Math.max(head.index + from - head.offset, (above?.index ?? -1) + 1);
  const last = Math.min(tail.index + to - tail.offset, (below?.index ?? file.length) - 1);
  if (!file.slice(first, last + 1).some(Boolean)) return { hasOwnText, neighbours };
  const likeness = weight(matches) / Math.max(1, weightOf(lines));
  return { found: { lines: [first + 1, last + 1], likeness }, hasOwnText, neighbours };
}

/** The lines to search other files for when the anchor's file is gone. There are three, since one may have changed. */
export function searchLinesOf({ text, around = ['', ''] }: Anchor): string[] {
  const lines = new Set([text, ...around].flatMap(linesOf).map((line) => line.trim().slice(0, 200).trim()));
  return [...lines]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .slice(0, 3);
}

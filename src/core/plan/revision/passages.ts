import { linesOf } from '../cards/leftovers';
import { type Lines, numbersIn } from '../draft';
import { append, describe, type Described } from './likeness';

/** A line that is not blank. */
export interface Line {
  number: number;
  raw: string;
  /** Its words, without the marker, number and tick, which change while the step stays the same. */
  content: string;
  /** Equal for items of one list, and for headings of one level. It is empty for prose. */
  shape: string;
  ticked: boolean;
}

const MARKER = /^\s*(?:#{1,6}(?=\s)|[-*+•](?=\s)|・|\d+[.)、](?!\d))/;
export const STEP_WORD = 'step|phase|task|ステップ|フェーズ|タスク|手順|T';
const NUMBER = new RegExp(
  String.raw`^[\s|]*(?:(?:${STEP_WORD})\s?\d+(?:[.-]\d+)*[.:：)]?|\p{L}{0,12}\s?\d+(?:[.-]\d+)*(?:[:：)、]|\.(?!\d)|\s*\|)|\d+(?:\.\d+)+)`,
  'iu',
);
const TICK = /\[x\]|[✅✔☑✓]\ufe0f?|~~|[([（【](?:done|完了|済み?)[)\]）】]/gi;

export function readLines(text: string): Line[] {
  return linesOf(text).flatMap((raw, index) => {
    if (raw.trim() === '') return [];
    const marker = MARKER.exec(raw)?.[0] ?? '';
    const unticked = raw.slice(marker.length).replace(TICK, '');
    const words = unticked.replace(/\[ \]|\*\*/g, '').replace(/\s+/g, ' ');
    return {
      number: index + 1,
      raw,
      content: words.replace(NUMBER, '').trim(),
      shape: marker.replace(/\d+./, '1').replace(/[*+•・]/, '-'),
      ticked: unticked.length < raw.length - marker.length,
    };
  });
}

/** A stretch of the earlier text that went into the same cards. With no `owners`, it was dropped or deleted. */
export interface Passage {
  head: Line;
  rest: Line[];
  owners: string[];
}

export interface Claim {
  id: string;
  ranges: Lines[];
  /** Only the first and last line are known, and other cards' steps may lie between them. */
  loose: boolean;
}

/** Cuts a text into passages. `steps` is all that ever made a card; the lines outside it are the plan's context. */
export function passagesIn(
  lines: Line[],
  claims: Claim[],
  steps: Lines[],
): { passages: Passage[]; context: Line[] } {
  const end = lines.at(-1)?.number ?? 0;
  const sizeOf = ({ ranges, loose }: Claim): number =>
    loose ? ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0) : 0;
  const claimsAt = new Map<number, Claim[]>();
  for (const claim of claims.toSorted((a, b) => sizeOf(a) - sizeOf(b))) {
    for (const number of new Set(numbersIn(claim.ranges, end))) {
      const first = claimsAt.get(number)?.[0];
      if (!first || sizeOf(first) === sizeOf(claim) || !first.loose) append(claimsAt, number, claim);
    }
  }
  const inStep = new Set(numbersIn(steps, end));
  const starts = new Set([...steps, ...claims.flatMap(({ ranges }) => ranges)].map(([first]) => first));

  const passages: Passage[] = [];
  const context: Line[] = [];
  let open: Passage | undefined;
  for (const line of lines) {
    const owners = claimsAt.get(line.number)?.map(({ id }) => id) ?? [];
    if (owners.length === 0 && !inStep.has(line.number)) {
      context.push(line);
      open = undefined;
    } else if (open?.owners.join() === owners.join() && !starts.has(line.number)) open.rest.push(line);
    else passages.push((open = { head: line, rest: [], owners }));
  }
  return { passages, context };
}

export const describeLines = (head: Line, rest: Line[]): Described =>
  describe(
    head.content,
    rest
      .slice(0, 30)
      .map(({ content }) => content)
      .join('\n'),
  );

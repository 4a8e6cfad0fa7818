import { isMerged } from '../cards/merge';
import { type Draft, type Lines, numbersIn, passagesOf } from '../draft';
import { append, describe, type Described, likeness, pairUp, SAME_TASK } from './likeness';
import { describeLines, type Line, type Passage } from './passages';
import { onlyRenumbered } from './renumbering';

/** A passage as the new text has it. */
export interface Found {
  passage: Passage;
  head: Line;
  rest: Line[];
  ranges: Lines[];
  changed: boolean;
}

/** New text that continues no earlier passage. */
export interface Addition {
  head: Line;
  rest: Line[];
}

/** Where the earlier text's passages are in the new one. No card's wording plays a part in it. */
export interface Trace {
  found: Map<Passage, Found>;
  additions: Addition[];
  contextGained: boolean;
  contextLost: boolean;
}

interface Earlier {
  lines: Line[];
  passages: Passage[];
  context: Line[];
}

export function trace(earlier: Earlier, lines: Line[], draft: Draft): Trace {
  const starts = new Set(
    draft.cards
      .flatMap((card) => [...passagesOf(card), ...(isMerged(card) ? card.steps.map((s) => s.lines) : [])])
      .map(([first]) => first),
  );
  const inCards = new Set(numbersIn(draft.cards.flatMap(passagesOf)));
  const passageAt = findHeads(earlier, lines, starts);
  const context = byContent(earlier.context);
  const present = byContent(lines);
  const result: Trace = { found: new Map(), additions: [], contextGained: false, contextLost: false };
  const unmet = new Map<Found, Map<string, Line[]>>();
  let current: Found | undefined;
  let gone: Line[] = [];
  let addition: Addition | undefined;
  let interrupted = false;

  function extend(found: Found, line: Line): void {
    const range = found.ranges.at(-1);
    if (range && !interrupted) range[1] = line.number;
    else found.ranges.push([line.number, line.number]);
    if (line !== found.head) found.rest.push(line);
    [addition, interrupted] = [undefined, false];
  }

  function rewordsGoneLine(line: Line): boolean {
    const at = gone
      .slice(0, 8)
      .findIndex(
        ({ shape, content }) =>
          shape === line.shape && likeness(describe(line.content), describe(content)) >= SAME_TASK,
      );
    return at >= 0 && gone.splice(at, 1).length > 0;
  }

  for (const line of lines) {
    const passage = passageAt.get(line);
    if (passage) {
      current = { passage, head: line, rest: [], ranges: [], changed: line.content !== passage.head.content };
      result.found.set(passage, current);
      unmet.set(current, byContent(passage.rest));
      gone = passage.rest.filter(({ content }) => !present.has(content));
      extend(current, line);
      continue;
    }
    const starting = starts.has(line.number);
    const twins = current && unmet.get(current)?.get(line.content);
    // A detail that has become a step of its own is new work.
    if (current && twins?.length && (!starting || twins.some(({ shape }) => shape === line.shape))) {
      twins.pop();
      extend(current, line);
    } else if (context.get(line.content)?.pop()) {
      if (starting) [addition, interrupted] = [undefined, true];
      else addition?.rest.push(line);
    } else {
      const opens = starting || (line.shape !== '' && line.shape === (addition ?? current)?.head.shape);
      const inCard = inCards.has(line.number);
      if (current && ((inCard && !opens && !interrupted) || rewordsGoneLine(line))) {
        current.changed = true;
        extend(current, line);
      } else if (!inCard) result.contextGained = true;
      else if (addition && !opens) addition.rest.push(line);
      else {
        result.additions.push((addition = { head: line, rest: [] }));
        interrupted = true;
      }
    }
  }
  const hasAny = (left: Map<string, Line[]>): boolean => [...left.values()].some((list) => list.length > 0);
  for (const [found, left] of unmet) found.changed ||= hasAny(left);
  for (const found of onlyRenumbered([...result.found.values()])) found.changed = false;
  result.contextLost = hasAny(context);
  return result;
}

function byContent(lines: Line[]): Map<string, Line[]> {
  const lists = new Map<string, Line[]>();
  for (const line of lines) append(lists, line.content, line);
  return lists;
}

/** Finds each passage's first line: word for word where that can be done, and otherwise by likeness. */
function findHeads(earlier: Earlier, lines: Line[], starts: Set<number>): Map<Line, Passage> {
  const [before, now] = [byContent(earlier.lines), byContent(lines)];
  const isLandmark = (content: string): boolean =>
    before.get(content)?.length === 1 && now.get(content)?.length === 1;

  // A repeated line, such as "Write tests", is told from its twins by the last line above it that has none.
  function addresses(all: Line[]): Map<Line, string> {
    let landmark = 0;
    const counts = new Map<string, number>();
    return new Map(
      all.map((line) => {
        if (isLandmark(line.content)) landmark = before.get(line.content)?.[0]?.number ?? 0;
        const place = `${landmark} ${isLandmark(line.content) ? '' : line.shape} ${line.content}`;
        counts.set(place, (counts.get(place) ?? 0) + 1);
        return [line, `${counts.get(place)} ${place}`];
      }),
    );
  }
  const [addressBefore, addressNow] = [addresses(earlier.lines), addresses(lines)];
  const lineAt = new Map([...addressNow].map(([line, address]) => [address, line]));
  const known = new Set(addressBefore.values());

  const passageAt = new Map<Line, Passage>();
  const lost = new Map<Passage, Described>();
  for (const passage of earlier.passages) {
    const line = lineAt.get(addressBefore.get(passage.head) ?? '');
    if (line) passageAt.set(line, passage);
    else lost.set(passage, describeLines(passage.head, passage.rest));
  }
  const shapes = new Set([...lost.keys()].map(({ head }) => head.shape));
  const unknown = new Map<Line, Described>();
  for (const [index, line] of lost.size > 0 ? lines.entries() : []) {
    if (known.has(addressNow.get(line) ?? '') || !(starts.has(line.number) || shapes.has(line.shape)))
      continue;
    const below = lines.slice(index + 1, index + 31);
    const end = below.findIndex(
      (next) => passageAt.has(next) || starts.has(next.number) || next.shape === (line.shape || undefined),
    );
    unknown.set(line, describeLines(line, end < 0 ? below : below.slice(0, end)));
  }
  const fits = ({ head }: Passage, line: Line): boolean =>
    starts.has(line.number) || line.shape === head.shape;
  for (const [passage, line] of pairUp(lost, unknown, fits)) passageAt.set(line, passage);
  return passageAt;
}

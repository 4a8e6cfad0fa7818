import {
  CIRCLED,
  CODE_LETTERS,
  idOf,
  MARKER_WORD,
  markerOf,
  NOT_A_TASK_CODE,
  NUMBER,
  SPELLED_NUMBER,
  type Marker,
} from '../outline/marker';
import type { Scope, Scopes } from './scopes';

/** A mention of tasks. If `scopes` is empty, it names something that the plan does not have. */
export interface Reference {
  scopes: Scope[];
  start: number;
  end: number;
  /** The mention may not be an id at all, because it is a bare number or a step within a task. */
  bare?: boolean;
}

const ANY_CIRCLED = new RegExp(CIRCLED, 'gu');
/** Normalises text, so that the patterns need to match only one spelling. */
export const normalise = (text: string): string =>
  text
    .replace(ANY_CIRCLED, (number) => `#${idOf(number)}`)
    .replace(/(?<=\d)#/g, ' #')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/’/g, "'")
    // "2.x" means all of 2.
    .replace(/(?<=\d)\.[x*](?![a-z\d])/g, '');

const MENTION = new RegExp(
  [
    `(?<![a-z])(?<word>${MARKER_WORD})[ -]?#?(?<wordId>(?:[a-z][.-]?)?${NUMBER}|(?<![a-z])(?:${SPELLED_NUMBER}|[a-h])(?![a-z'-]))`,
    `第(?<ordinal>\\d+|${SPELLED_NUMBER})(?<unit>段階|フェーズ|ステップ|工程)`,
    `(?<![a-z_])(?<letters>${CODE_LETTERS}|[a-z]\\.)(?<codeId>${NUMBER})(?![a-z\\d])`,
    `(?<![a-z\\d_.])(?<hash>#|no\\. ?)?(?<number>${NUMBER})(?![a-z\\d%])`,
  ].join('|'),
  'g',
);
const RANGE = /^ ?(?:[-–~〜]|\.{2,3}|to|through|thru|から) ?$/;
const LIST = /^ ?(?:[,、/&+・と]|,? ?and|or|および|及び) ?$|^ $/;
/** A number alone is an id only between words like these: "after 2 and 3", but not "after 3 retries" or "Node 20". */
const BEFORE_BARE =
  /(?:^|[^\p{L}\d ]|\b(?:on|upon|after|before|once|until|by|requires?|needs?|blocks?|with|and|both|all of|then|follows|(?:un)?blocks|gates|unlocks)|[はとら後]) *$/u;
const AFTER_BARE =
  /^ *(?:$|[^\p{L}\d +%]|\+ |(?:and|to|through|is|are|has|have|can|must|should|first|only|depends?|requires?|needs?|blocks?|after|before|complet\w+|done|finish\w*|in parallel)\b|[がのとはをにもへ]|から|まで|完了|終|番)/u;

function between(first: Scope, last: Scope, scopes: Scopes): Scope[] {
  const [from = 0, to = 0] = [first.tasks[0], last.tasks.at(-1)];
  if (to < from) return [first, last];
  const peers = scopes.isTask(first)
    ? scopes.tasks.slice(from, to + 1)
    : (first.block?.parent?.children ?? []);
  const within = peers
    .flatMap((block) => scopes.of(block) ?? [])
    .filter(({ tasks: [start = 0] }) => from <= start && start <= to);
  return within.length > 1
    ? within
    : [{ tasks: Array.from({ length: to - from + 1 }, (_, offset) => from + offset) }];
}

/** A hyphen is part of the id in `1-2` if the plan has that id, and otherwise makes a range. */
function resolve(marker: Marker, written: string, scopes: Scopes, from?: Scope): Scope[] {
  const exact = scopes.marked(marker, from);
  if (exact) return [exact];
  const [first, last, more] = written
    .split('-')
    .map((end) =>
      scopes.marked(
        { ...marker, id: idOf(marker.kind === 'code' ? end.replace(marker.word, '') : end) },
        from,
      ),
    );
  return first && last && !more ? between(first, last, scopes) : [];
}

/** Finds the ids in normalised text. A number after "steps 1," or "T011〜" is of the same kind as the id before it. */
export function idReferences(text: string, scopes: Scopes, from?: Scope): Reference[] {
  const references: Reference[] = [];
  let previous: { marker?: Marker; end: number } | undefined;
  for (const match of text.matchAll(MENTION)) {
    const { word, wordId, ordinal, unit, letters, codeId, hash, number } = match.groups ?? {};
    const [start, end] = [match.index, match.index + match[0].length];
    const gap = text.slice(previous?.end ?? 0, start);
    const continues = previous !== undefined && (RANGE.test(gap) || LIST.test(gap));
    const written = wordId ?? ordinal ?? codeId ?? number ?? '';

    let marker: Marker | undefined;
    if (number === undefined) {
      marker = markerOf(word ?? unit ?? letters?.replace('.', '') ?? '', written);
      const looksLikeId = /-\d|\d{3}/.test(match[0]) && !NOT_A_TASK_CODE.test(marker.word);
      if (marker.kind === 'code' && !scopes.uses(marker.word) && !looksLikeId) marker = undefined;
    } else if (
      hash ||
      (AFTER_BARE.test(text.slice(end, end + 14)) &&
        (continues ? previous?.marker : BEFORE_BARE.test(gap.slice(-12)))) ||
      (continues && RANGE.test(gap) && previous?.marker)
    ) {
      marker = {
        kind: 'number',
        word: hash ? '#' : '',
        ...(continues && previous?.marker),
        id: idOf(number),
      };
    }

    const last = references.at(-1);
    const follows = last !== undefined && last.end === previous?.end;
    previous = { marker, end };
    if (!marker) continue;
    // In "Phase 2 step 1" and "Wave 1の#3" the group only says where to look.
    const group =
      follows && /^(?: |の ?|'s |, | ?\()$/.test(gap) && !scopes.isTask(last.scopes[0])
        ? last.scopes[0]
        : undefined;
    const found = resolve(marker, written, scopes, gap === ', ' ? from : (group ?? from));
    const [first] = last?.scopes ?? [];
    const isStranger = found.length === 0 && scopes.numbersInside(marker.word);
    if (follows && first && found[0] && RANGE.test(gap) && gap !== ' - ') {
      references.splice(-1, 1, { ...last, scopes: between(first, found[0], scopes), end });
    } else if (
      follows &&
      group &&
      gap !== ', ' &&
      found.length > 0 &&
      (gap === 'の' || found.every(({ tasks }) => group.tasks.includes(tasks[0] ?? -1)))
    ) {
      references.splice(-1, 1, { ...last, scopes: found, end });
    } else if (found.length > 0 || /\d/.test(written)) {
      references.push({ scopes: found, start, end, bare: marker.word === '' || isStranger });
    }
  }
  return references;
}

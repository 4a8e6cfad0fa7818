import { plain, sentencesOf, shorten } from './prose';

/** A `file:line` in a report. `start` and `end` are its offsets in the report's text. */
export interface Reference {
  path: string;
  line: number;
  start: number;
  end: number;
}

const GIST_LIMIT = 200;

/** The report's first sentence that says something, as plain text. */
export function gistOf(report: string): string {
  const gist = sentencesOf(report)[0] ?? plain(/^(?!```|~~~).*\S/m.exec(report)?.[0] ?? '');
  return shorten(gist.replace(/[:：]$/, ''), GIST_LIMIT);
}

/** Matches a run of the characters that paths are made of. It has spaces only if it stands between backticks. */
const TOKEN =
  /(?<=`)(?:[A-Z]:\\|\/)?[\p{Lu}\p{Lo}/][^`\n:]{0,200}[/\\][^`\n:]{0,200}:\d+(?=`)|[\p{L}\p{N}\p{M}_.\-–~/\\@+$%[\]():：#?=&]+/gu;
const PLACE = /(?:[:：]L?|#L)([\d０-９]{1,7})(?::\d+)?(?:[-–~]L?\d+)?(?![\dA-Za-z]|\.\d)/g;
const FILE_NAME =
  /\.[A-Za-z][\w-]{0,14}$|(?:^|[/\\])(?:[A-Z][a-z]+file|LICENSE|README|CODEOWNERS|(?:bin|scripts)\/[\w-]+)$/;
const HOST =
  /^(?:[\w-]+@)?(?:[\w-]+\.)+(?:com|org|net|io|dev|app|jp|co|ai|local|internal|example|test|cloud)$|^(?:[\w-]+\.)+(?:com|org|io)\//;

export function findReferences(report: string): Reference[] {
  const references: Reference[] = [];
  for (const { 0: token, index } of report.matchAll(TOKEN)) {
    if (token.length > 500) continue;
    let from = 0;
    for (const place of token
      .split(/[a-z]{2,8}:\/\//i, 1)
      .join('')
      .matchAll(PLACE)) {
      const path = pathEnding(token.slice(from, place.index));
      const line = Number(place[1]?.normalize('NFKC'));
      from = place.index + place[0].length;
      if (line === 0 || !FILE_NAME.test(path) || HOST.test(path)) continue;
      references.push({ path, line, start: index + place.index - path.length, end: index + from });
    }
  }
  return references;
}

/** The path at the end of `text`, without the label, bracket or Japanese prose that touches its front. */
function pathEnding(text: string): string {
  const afterLabel = /(?:(?<![A-Za-z])[A-Za-z]:(?=[\\/]))?[^:：#?=&]*$/.exec(text)?.[0] ?? '';
  const open: number[] = [];
  let start = 0;
  afterLabel.split('').forEach((character, index) => {
    if ('(['.includes(character)) open.push(index);
    else if (')]'.includes(character) && open.pop() === undefined) start = index + 1;
  });
  const path = afterLabel.slice(Math.max(start, (open.at(-1) ?? -1) + 1));
  return path.replace(
    /^[^/\\]*[\u3040-\u30ff\u4e00-\u9fff](?=\w|\.{1,2}\/|\.\w+\/|\/(?:home|Users)\/)|^-+/,
    '',
  );
}

const LONGEST_PATH = 300;
const MOST_READINGS = 8;
const WORD_START = /(?<=^|[\s"'([*「（、。：])\S/g;

/**
 * The ways to read a reference, longest first. The text alone cannot tell whether the words before a path belong to
 * it, as in `docs/release notes.md:3`, so the caller takes the first reading that names a real file.
 */
export function readingsOf(report: string, reference: Reference): Reference[] {
  const end = reference.start + reference.path.length;
  const before =
    report
      .slice(Math.max(0, end - LONGEST_PATH), end)
      .split(/[\n`]|[:：]\d+/)
      .at(-1) ?? '';
  const starts = [...before.matchAll(WORD_START)].map(({ index }) => end - before.length + index);
  return [...new Set([...starts.slice(-MOST_READINGS), reference.start])]
    .filter((start) => start <= reference.start || report[start - 1] === ' ')
    .sort((a, b) => a - b)
    .map((start) => ({ ...reference, start, path: report.slice(start, end) }));
}

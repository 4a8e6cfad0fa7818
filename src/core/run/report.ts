/** A `file:line` in a report. `start` and `end` are its offsets in the report's text. */
export interface Reference {
  path: string;
  line: number;
  start: number;
  end: number;
}

const GIST_LIMIT = 200;
const FENCE = /^ {0,3}(```|~~~)[^]*?(?:^ {0,3}\1.*$|$(?![^]))/gm;
const NOT_PROSE =
  /^(?:#{1,6}\s|\||[-=*_ ]{3,}$|<!--|(?:\*\*|__)[^*_.。]{1,24}(?:\*\*|__)[:：]?$|【[^】]*】$)/;
const LABEL =
  /^【?(?:gist|summary|answer|conclusion|result|findings?|tl;?dr|in short|要旨|要点|要約|概要|結論|回答|(?:調査)?結果)\s*[:：】]\s*/i;
const FILLER = [
  /^(?:(?:ok(?:ay)?|now|first|next|sure|great|perfect|good|done|alright|certainly|understood)\b[,.!]?\s*)+$/i,
  /^(?:(?:ok(?:ay)?|now|first|next|sure|great),?\s+)*(?:I['’]ll|I will|I['’]m going to|let me|let['’]s|here(?:['’]s| is| are)|below (?:is|are))\b/i,
  /^(?:now )?I(?: now)? have (?:enough|everything|all (?:the|I)|what I need|a (?:clear|full|complete))/i,
  /^(?:I(?:['’]ve| have) (?:completed|finished) (?:the|my) )?(?:investigation|research|analysis)(?: is)?(?: complete)?[.!]$/i,
  /^(?:はい|(?:承知|了解)(?:いた)?しました|わかりました|かしこまりました)[。!！]?$/,
  /(?:調べ|見|確認し|調査し)て(?:み|いき)ます。?$|^(?:まず|では|それでは|これから).*ます。$|(?:調査|報告)(?:いた)?します。$/,
  /^(?:調査|確認)[がは]?(?:完了)?しました。$|(?:以下|次)の(?:とおり|通り)です。?$|情報が(?:揃|そろ|集ま)[いり]ました。$/,
];
const SENTENCE_END = /(?<=[。！？])|(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|cf)\.)\s+/;

/** The report's first sentence that says something, as plain text. */
export function gistOf(report: string): string {
  const lines = report.slice(0, 20_000).replace(FENCE, '').split(/\r?\n/);
  const paragraphs = joinWrapped(lines.map((line) => line.trim()));
  const sentences = paragraphs
    .filter((paragraph) => !NOT_PROSE.test(paragraph))
    .flatMap((paragraph) => plain(paragraph).replace(LABEL, '').split(SENTENCE_END))
    .map((sentence) => sentence.trim())
    .filter(Boolean);
  const telling = sentences.filter((sentence) => !FILLER.some((filler) => filler.test(sentence)));
  const gist = telling.find((each) => !/[:：]$/.test(each)) ?? telling[0] ?? sentences[0];
  return shorten(gist ?? plain(paragraphs[0] ?? ''));
}

function joinWrapped(lines: string[]): string[] {
  const paragraphs: string[] = [];
  lines.forEach((line, index) => {
    const previous = lines[index - 1] ?? '';
    const continues = /[\w,`]$/.test(previous) && !NOT_PROSE.test(previous) && /^[a-z`(]/.test(line);
    if (line) paragraphs.push(continues ? `${paragraphs.pop()} ${line}` : line);
  });
  return paragraphs;
}

/** Code spans are kept to the letter, so that `__init__.py` and `a * b` survive. */
function plain(markdown: string): string {
  return markdown
    .slice(0, 2000)
    .replace(/^(?:(?:[-*+・•]|\d+[.)]|#{1,6})\s+|>\s*)+/, '')
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(
      /`([^`]*)`|\*\*|~~|(?<!\w)[*_]{1,2}([^*_\s][^*_]*)[*_]{1,2}(?!\w|\.\w)/g,
      (_: string, code?: string, emphasised?: string) => code ?? emphasised ?? '',
    )
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

function shorten(text: string): string {
  if (text.length <= GIST_LIMIT) return text;
  const cut = text.slice(0, GIST_LIMIT - 1);
  return `${cut.replace(/ \S{0,20}$|[\uD800-\uDBFF]$/, '')}…`;
}

/** Runs of the characters that paths are made of, so that each part of the report is searched once. */
const TOKEN = /[\p{L}\p{N}\p{M}_.\-–~/\\@+$%[\]():：#?=&]+/gu;
const PLACE = /(?:[:：]L?|#L)(\d{1,7})(?::\d+)?(?:[-–~]L?\d+)?(?![\dA-Za-z]|\.\d)/g;
const FILE_NAME =
  /\.[A-Za-z][\w-]{0,14}$|(?:^|[/\\])(?:[A-Z][a-z]+file|LICENSE|README|CODEOWNERS)$|\/[a-z][\w-]*$/;
const HOST =
  /^(?:[\w-]+@)?(?:[\w-]+\.)+(?:com|org|net|io|dev|app|jp|co|ai|local|internal|example|test|cloud)$|^(?:[\w-]+\.)+(?:com|org|io)\//;

export function findReferences(report: string): Reference[] {
  const references: Reference[] = [];
  for (const { 0: token, index } of report.matchAll(TOKEN)) {
    if (token.length > 1000) continue;
    let from = 0;
    for (const place of token
      .split(/[a-z]{2,8}:\/\//i, 1)
      .join('')
      .matchAll(PLACE)) {
      const path = pathEnding(token.slice(from, place.index));
      const line = Number(place[1]);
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

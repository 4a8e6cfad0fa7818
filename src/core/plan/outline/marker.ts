/** A marker is the label that numbers a block, such as `Step 2`, `②`, `T016b` or `フェーズ１`. */
export interface Marker {
  /** A phase groups tasks. Steps, tasks and codes (`T001`) are work, and a bare number could be either. */
  kind: 'phase' | 'step' | 'task' | 'code' | 'number';
  /** This is the marker's word in English, a code's letters, or the style in which a bare number is written. */
  word: string;
  /** The id is normalised, so `01-2` and `1_2` both become `1.2`. */
  id: string;
  /** This marks a `Step 2.5` that was inserted between steps 2 and 3, and is not part of step 2. */
  inserted?: boolean;
}

export const isNamed = ({ kind }: Marker): boolean => kind !== 'number';

const WORDS: [Marker['kind'], string, string][] = [
  ['phase', 'phase', 'phases?|フェーズ|フェイズ'],
  ['phase', 'stage', 'stages?|ステージ|段階'],
  ['phase', 'milestone', 'milestones?|マイルストーン'],
  ['phase', 'sprint', 'sprints?|スプリント'],
  ['phase', 'iteration', 'iterations?|イテレーション'],
  ['phase', 'wave', 'waves?|ウェーブ'],
  ['phase', 'epic', 'epics?|エピック'],
  ['phase', 'part', 'parts?|パート'],
  ['phase', 'track', 'tracks?|(?:work)?streams?|lanes?|トラック'],
  ['phase', 'group', 'groups?|batch|layer|tier|グループ'],
  ['phase', 'chunk', 'chunks?|sections?'],
  ['phase', 'priority', 'priority|優先度'],
  ['phase', 'week', 'weeks?|週目?'],
  ['phase', 'day', 'days?|日目'],
  ['step', 'story', 'user stor(?:y|ies)|stor(?:y|ies)|us|ユーザーストーリー|ストーリー'],
  ['step', 'step', '(?:sub-?)?steps?|ステップ|手順|工程|その'],
  ['step', 'feature', 'features?|slices?|機能'],
  ['step', 'change', 'changes?|fix|actions?|修正|変更|改善|対応'],
  ['task', 'task', '(?:sub-?)?tasks?|todo|(?:work )?items?|(?:サブ)?タスク|作業'],
  ['task', 'prompt', 'prompts?|プロンプト'],
  ['task', 'issue', 'issues?|tickets?|イシュー|チケット'],
  ['task', 'pr', 'prs?|pull requests?|commits?|sessions?|units?|コミット|セッション'],
];
const NAMED = WORDS.map(([kind, word, pattern]) => ({
  kind,
  word,
  pattern: new RegExp(`^(?:${pattern})$`, 'i'),
}));

export const MARKER_WORD = WORDS.map(([, , pattern]) => pattern).join('|');
export const NUMBER = String.raw`\d{1,4}(?:[._-][a-z]?\d{1,3}){0,3}(?:[.-]?[a-z](?![a-z\d]|-\d))?`;
export const CODE_LETTERS = String.raw`[a-z]{1,8}(?:-[a-z]{1,8})?-|[a-z]{1,4}`;
export const CIRCLED = String.raw`[①-⑳❶-❿➀-➉]|🔟|(?:\d\ufe0f?\u20e3){1,2}`;

const SPELLED = [
  'one|i|一',
  'two|ii|二',
  'three|iii|三',
  'four|iv|四',
  'five|v|五',
  'six|vi|六',
  'seven|vii|七',
  'eight|viii|八',
  'nine|ix|九',
  'ten|x|十',
];
export const SPELLED_NUMBER = SPELLED.join('|');

export function idOf(written: string): string {
  const id = written.toLowerCase().replace(/[\ufe0f\u20e3]/g, '');
  const spelled = /^\d/.test(id) ? -1 : SPELLED.findIndex((names) => names.split('|').includes(id));
  const circled = ['①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳', '❶❷❸❹❺❻❼❽❾❿', '➀➁➂➃➄➅➆➇➈➉'].map((set) => set.indexOf(id));
  const place = id === '🔟' ? 9 : Math.max(spelled, ...circled);
  return place >= 0
    ? String(place + 1)
    : id.replace(/[_-]/g, '.').replace(/(?<!\d)0+(?=\d)|\.(?=[a-z])/g, '');
}

/** Builds a marker from a word, or a code's letters, and a number. */
export function markerOf(name: string, number: string): Marker {
  const letters = name.toLowerCase().replace(/-$/, '');
  const named = NAMED.find(({ pattern }) => pattern.test(letters));
  // "Week 2-3" is a span of time, not the third part of week 2.
  const id = idOf(/^(?:week|day|sprint)$/.test(named?.word ?? '') ? number.replace(/[-–〜~].*/, '') : number);
  return { kind: named?.kind ?? 'code', word: named?.word ?? letters, id };
}

/** These prefixes number requirements, risks, questions or versions, or name a technology, so they mark no task. */
export const NOT_A_TASK_CODE =
  /^(?:r|req|n?fr|ac|sc|tc|q|v|adr|rfc|risk|utf|sha|iso|es|ec|ipv|http|html|css|gpt|web|vue|md|x|base|oauth)$/;

const TECHNICAL_TERM =
  /^(?:(?:s3|r2|d[13])(?![:：.)])|e2e|i18n|l10n|k8s|a11y|p9\d|p50|b2[bc]|p2p|mp[34]|ga4|auth0|2fa|[23]d)(?!\w)/i;

/** `T4-T9` is a range, while `P4-T9` is an id. */
const RANGE = /^([a-z]+)\d+[-–]\1\d/i;

const OPEN = String.raw`[[【(（〈《<]?`;
const CLOSE = String.raw`[\]】)）〉》>]?`;
/** A marker followed by one of these is really the subject of a sentence or the start of a range. */
const NOT_PROSE = String.raw`(?![\w'’,、〜~]|[.-]\d|-[a-z](?![a-z\d])|[ ]?(?:(?:[はがをにでともへの]|[でにとへ][はの])(?![ぁ-ん])|から|完了(?:後|時)|→|->|(?:is|are|was|has|can|must|should|will|and|have|depends|requires|needs|blocks) |(?:depend|rely) on ))`;
const starting = (pattern: string): RegExp => new RegExp(`^${pattern}`, 'i');
const numbered = (word: string, written: string): Marker => ({ kind: 'number', word, id: idOf(written) });

const SHAPES: [RegExp, (first: string, second: string) => Marker][] = [
  [
    starting(
      `${OPEN}(${MARKER_WORD})[ -]?[#＃]?((?:[a-z][.-]?)?${NUMBER}(?:[–〜~]\\d{1,2})?|${CIRCLED}|(?<![a-z])(?:${SPELLED_NUMBER}|[a-h])(?= ?[:：.)）—–(（-]|$))${NOT_PROSE}${CLOSE}`,
    ),
    markerOf,
  ],
  [
    starting(
      `${OPEN}第 ?(\\d{1,2}|${SPELLED_NUMBER}) ?(段階|フェーズ|ステップ|工程|週目?)${NOT_PROSE}${CLOSE}`,
    ),
    (number, word) => markerOf(word, number),
  ],
  [starting(`${OPEN}(\\d{1,2})(週目|日目)${NOT_PROSE}${CLOSE}`), (number, word) => markerOf(word, number)],
  [starting(`${OPEN}(${CODE_LETTERS})(${NUMBER})${NOT_PROSE}${CLOSE}`), markerOf],
  [starting(`${OPEN}([a-z])\\.(\\d{1,2})${NOT_PROSE}${CLOSE}`), markerOf],
  [starting(`${OPEN}(?:#|no\\. ?)(${NUMBER})${NOT_PROSE}${CLOSE}`), (number) => numbered('#', number)],
  [starting(`(${CIRCLED})(?![はがをにでとの、〜~→](?![ぁ-ん]))`), (number) => numbered('①', number)],
  [
    starting(
      String.raw`${OPEN}(\d{1,2}(?:[._-]\d{1,3}){1,3}[a-z]?|\d{1,2}[.-]?[a-z](?=[.):：]))(?:[.．)）\]】:：*]|(?= ))(?!\d)`,
    ),
    (number) => numbered('1.1', number),
  ],
  [starting(String.raw`[(（[【](\d{1,3})[)）\]】]`), (number) => numbered('(1)', number)],
  [
    starting(String.raw`(\d{1,4})(?:[.．](?!\d)|[.．](?=\d[a-z])|[)）、]|[:：](?!\d)| [-–—] )`),
    (number) => numbered('1.', number),
  ],
  [starting(String.raw`[(（]?([a-h])[.)）] `), (letter) => numbered('a.', letter)],
  [/^([IVX]{1,4})\. /, (number) => numbered('I.', number)],
];

/** Splits the text into its opening marker and the rest. */
export function readMarker(text: string): { marker: Marker; rest: string } | undefined {
  for (const [shape, read] of SHAPES) {
    const found = shape.exec(text);
    if (!found) continue;
    const marker = read(found[1] ?? '', found[2] ?? '');
    if (TECHNICAL_TERM.test(text) || RANGE.test(text)) return undefined;
    if (marker.kind === 'code' && NOT_A_TASK_CODE.test(marker.word)) return undefined;
    return {
      marker,
      rest: text.slice(found[0].length).replace(/^(?:[\s:：．、|｜—–―)*]|[.-]+(?![\w/]))+/, ''),
    };
  }
  return undefined;
}

/** Markers of one style belong to one series: `Step 1` with `Step 2`, but not with `Step 1.1`. */
export const styleOf = ({ word, id, inserted }: Marker): string =>
  `${word}/${inserted ? 1 : id.replace(/\.0$/, '').split('.').length}`;

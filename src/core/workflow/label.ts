import type { BuiltinName } from './builtin';
import type { Ask } from './classify';

/** One pattern from a list of alternatives, written with spaces between them. `_` stands for a space or a hyphen. */
const exactly = (alternatives: string): RegExp =>
  new RegExp(`^(?:${alternatives.trim().split(/\s+/).join('|').replaceAll('_', '[ -]')})$`, 'i');

const DOCUMENT_FILE = '[\\w./-]+\\.(?:md|mdx|rst|adoc) docs/[\\w./-]*';

const LABELS: [BuiltinName, RegExp][] = [
  [
    'research',
    exactly(`spike research investigat(?:e|ion) question discussion discovery explor(?:e|ation) feasibility
      rfc decision r&d poc (?:技術|事前|原因|要)?調査(?:依頼|タスク)? 要?検討 質問 相談 疑問 要確認 技術検証 スパイク 議論`),
  ],
  [
    'docs',
    exactly(
      `docs? documentation readme changelog adr ${DOCUMENT_FILE} ドキュメント(?:整備|作成|更新)? ドキュメンテーション 文書 資料`,
    ),
  ],
  ['test', exactly('(?:[\\w-]+_)?test(?:s|ing)? e2e qa (?:単体|結合|E2E)?テスト(?:追加|作成)? 動作確認')],
  [
    'build',
    exactly(
      'feat feature(?:_request)? enhancement refactor(?:ing)? 実装 新?機能(?:追加)? リファクタ(?:リング)?',
    ),
  ],
];

/** What stands before the request: a bullet, a number, an id, an emoji, or a step's name. */
const ORNAMENT =
  /^(?:[^\p{L}\p{N}[【("'`「『./@]+|(?:step|phase|task|part|day|week|ステップ|フェーズ|タスク|手順)\s*\d[\d.]*|[A-Z]{1,6}-?\d{3,}[a-z]?\b|(?:[A-Z\d]{1,8}-){0,2}[A-Z]{2,6}-\d+|\d[\d.-]*(?:[.):]|\s(?=[A-Z]|\W))|\(\d+\))/iu;
const BRACKETED = /^(?:\[([^\]]{0,40})\]|【([^】]{0,40})】|\(([^)]{0,20})\))/;
const PREFIX =
  /^([\w./-]{1,80}\.\w+|[\p{L}\p{N}ー/&_-]{1,20}(?: request| test(?:s|ing)?)?)(?:\(([^)]{0,40})\))?!?\s*(?::(?!\/|(?<=\.\w+:)\d)| [-–—] |(?<=^調査) )/iu;
/** Kinds of work that say too little to decide: `fix: typo in README` is work on documents. */
const WEAK = exactly('fix bug(?:fix)? hotfix chore style perf build ci task todo wip 修正 バグ 不具合');
const SUFFIX = /[[【(]([^\])】]{1,20})[\])】]$/;

/** Markdown marks, and the issue numbers, links and emoji that trail a title. */
const DECORATION = /\*\*|`|#\d+|https?:\S+|\p{Extended_Pictographic}\uFE0F?/gu;

export const fold = (text: string): string =>
  text.normalize('NFKC').replaceAll('’', "'").replace(/\s+/g, ' ');

/** Takes `docs:`, `fix(tests):`, `[Spike]`, numbers and the like off a title. */
export function takeLabels(title: string): { request: string; label: Ask | undefined } {
  let request = fold(title).replace(DECORATION, '').trim();
  let label: Ask | undefined;
  for (;;) {
    const [marked, ...words] =
      BRACKETED.exec(request) ?? labelPrefix(request) ?? ORNAMENT.exec(request) ?? [];
    if (!marked) return { request, label: label ?? labelOf([SUFFIX.exec(request)?.[1]]) };
    // A team's name may stand in front: [Eng Spike].
    const found = labelOf(words.flatMap((word) => [word, word?.split(' ').at(-1)]));
    if (found && (!label || label.workflow === 'build')) label = found;
    request = request.slice(marked.length);
  }
}

/** Any other word before a colon may be the request itself, as in "Decide: REST or GraphQL". */
function labelPrefix(text: string): RegExpExecArray | null {
  const match = PREFIX.exec(text);
  return match && (match[2] !== undefined || WEAK.test(match[1] ?? '') || labelOf([match[1]])) ? match : null;
}

function labelOf(words: (string | undefined)[]): Ask | undefined {
  for (const [workflow, pattern] of LABELS) {
    const evidence = words.find((word) => word && pattern.test(word.trim()));
    if (evidence) return { workflow, rule: 'label', evidence };
  }
  return undefined;
}

import { sharedTerms, similarity, termsOf } from '../vocabulary/similarity';
import { type Described, haveDetails } from './likeness';
import { describeLines, type Line, type Passage } from './passages';
import type { Trace } from './trace';

/** Unrelated plans often share these words, so they are no evidence of a revision. */
const GENERIC_TERMS = termsOf(
  `project initial initialize scaffold structure environment install dependency configure configuration requirement design
  database schema model migration authentication auth api endpoint route backend frontend ui component page core logic
  error handling validation unit integration e2e test tests testing update docs documentation readme ci cd pipeline deploy
  deployment production release final review polish cleanup
  プロジェクト セットアップ 環境構築 開発環境 初期設定 要件定義 データベース db スキーマ モデル テーブル 設計 認証機能 機能実装
  バックエンド フロントエンド エンドポイント 画面 エラーハンドリング テスト 単体 結合 ドキュメント 更新 デプロイ リリース 動作確認`,
);
/** Two steps whose details are this similar are about the same thing. */
const SAME_DETAILS = 0.5;

const ownTerms = (terms: Set<string>): Set<string> =>
  new Set([...terms].filter((term) => !GENERIC_TERMS.has(term)));

/** Whether the pair is specific enough that two unrelated plans would be unlikely to share it. */
const isDistinctive = ([then, now]: [Described, Described]): boolean =>
  sharedTerms(ownTerms(now.title), then.title) > 0 ||
  (haveDetails(now, then) && similarity(now.body, then.body) >= SAME_DETAILS);

/** Whether most of the two texts' steps are alike. */
export function hasSameSteps(passages: Passage[], { found, additions }: Trace): boolean {
  const sizes = [passages.length, found.size + additions.length];
  const [smaller, larger] = [Math.min(...sizes), Math.max(...sizes)];
  if (found.size <= smaller / 2 || found.size < larger / 3) return false;
  // A plan that comes back word for word with a few steps more or fewer is a revision, even if its steps are generic.
  const unchanged = [...found.values()].filter(({ changed }) => !changed).length;
  if (unchanged === smaller && smaller >= larger * 0.75) return true;
  let needed = found.size === larger ? 1 : 2;
  for (const { passage, head, rest } of found.values()) {
    if (isDistinctive([describeLines(passage.head, passage.rest), describeLines(head, rest)])) needed--;
    if (needed === 0) return true;
  }
  return false;
}

/**
 * Whether the new text is about something else, as a plan for customers is beside one for products. Its sign is a
 * word that has left the text, and that was in most of the steps, or in the title and in several.
 */
export function hasAnotherSubject(before: Line[], passages: Passage[], now: Line[]): boolean {
  const termsIn = (lines: Line[]): Set<string> => termsOf(lines.map(({ content }) => content).join('\n'));
  const [earlier, present] = [termsIn(before), termsIn(now)];
  if (sharedTerms(present, earlier) === present.size) return false;
  const title = termsIn(before.slice(0, before[0] === passages[0]?.head ? 0 : 1));
  const counts = new Map<string, number>();
  for (const { head, rest } of sharedTerms(earlier, present) < earlier.size ? passages : [])
    for (const term of ownTerms(termsIn([head, ...rest])))
      if (!present.has(term)) counts.set(term, (counts.get(term) ?? 0) + 1);
  return [...counts].some(([term, count]) => count > 1 && (title.has(term) || count > passages.length / 2));
}

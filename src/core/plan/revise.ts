import type { Draft, DraftCard } from './draft';
import { sharedTerms, similarity, termsOf } from './vocabulary/similarity';

/** A card that an earlier paste of the plan made. */
export interface EarlierCard {
  id: string;
  title: string;
  body: string;
  after: string[];
}

export type RevisedField = 'title' | 'body' | 'after';

export interface Revision {
  matches: { key: string; id: string; changed: RevisedField[] }[];
  /** Keys of draft cards that are new. */
  added: string[];
  /** Ids of earlier cards that the plan no longer has. */
  removed: string[];
}

interface Described<Card> {
  card: Card;
  name: string;
  title: Set<string>;
  body: Set<string>;
}

/** Any task may use these verbs, so they are ignored when titles are compared. */
const COMMON_VERBS = termsOf(
  'add create implement build write make set setup define 追加 作成 実装 構築 作 書',
);
/** Testing a thing shares its words with building it, but is another task. */
const ABOUT_OTHER_WORK =
  /^(?:write|add)?(?:unit)?tests?|^document|テスト(?:を書く|[をの]?(?:作成|追加)(?:する)?)?$/;
const SAME_TASK = 0.6;

function describe<Card extends { title: string; body: string }>(card: Card): Described<Card> {
  const title = new Set([...termsOf(card.title)].filter((term) => !COMMON_VERBS.has(term)));
  const name = card.title.normalize('NFKC').toLowerCase().replace(/\s+/g, '');
  return { card, name, title, body: termsOf(card.body.slice(0, 2000)) };
}

function likeness(now: Described<DraftCard>, then: Described<EarlierCard>): number {
  if (now.name === then.name) return 2 + similarity(now.body, then.body);
  if (ABOUT_OTHER_WORK.test(now.name) !== ABOUT_OTHER_WORK.test(then.name)) return 0;
  const shared = sharedTerms(now.title, then.title);
  const title = similarity(now.title, then.title);
  // Adding or removing words is rewording, but replacing one ("login page", "signup page") may make another task.
  const contained = shared > 0 && shared === Math.min(now.title.size, then.title.size);
  const byTitle = contained ? title + 0.1 : title - 0.1;
  if (Math.min(now.body.size, then.body.size) < 4) return byTitle;
  const body = similarity(now.body, then.body);
  return Math.max(byTitle, (title + body) / 2 + 0.1, body - 0.3);
}

/** Pairs cards by their words alone, best pair first, so that numbers and order play no part. */
function pair(cards: DraftCard[], earlier: EarlierCard[]): Map<DraftCard, EarlierCard> {
  const before = earlier.map(describe);
  const candidates = cards.map(describe).flatMap((now) => {
    const namesakes = before.filter((then) => then.name === now.name);
    return (namesakes.length === 1 ? namesakes : before)
      .map((then) => ({ now: now.card, then: then.card, score: likeness(now, then) }))
      .filter(({ score }) => score >= SAME_TASK);
  });
  const pairs = new Map<DraftCard, EarlierCard>();
  const taken = new Set<EarlierCard>();
  for (const { now, then } of candidates.sort((a, b) => b.score - a.score)) {
    if (pairs.has(now) || taken.has(then)) continue;
    pairs.set(now, then);
    taken.add(then);
  }
  return pairs;
}

export function matchRevision(draft: Draft, earlier: EarlierCard[]): Revision {
  const pairs = pair(draft.cards, earlier);
  const idOf = new Map([...pairs].map(([card, then]) => [card.key, then.id]));
  const planIds = new Set(earlier.map((card) => card.id));
  const keptIds = new Set(idOf.values());

  function changes(card: DraftCard, then: EarlierCard): RevisedField[] {
    // A link that the person made to a card of another plan is not this plan's to change.
    const after = then.after.filter((id) => planIds.has(id));
    const same = {
      title: card.title === then.title,
      body: card.body.trim() === then.body.trim(),
      after:
        card.links.length === after.length &&
        after.every((id) => card.links.some((link) => idOf.get(link.key) === id)),
    };
    return (['title', 'body', 'after'] as const).filter((field) => !same[field]);
  }

  return {
    matches: draft.cards.flatMap((card) => {
      const then = pairs.get(card);
      return then ? [{ key: card.key, id: then.id, changed: changes(card, then) }] : [];
    }),
    added: draft.cards.filter((card) => !pairs.has(card)).map((card) => card.key),
    removed: earlier.filter((card) => !keptIds.has(card.id)).map((card) => card.id),
  };
}

/** Unrelated plans often share these words, so they are no evidence of a revision. */
const GENERIC_TERMS = termsOf(
  `project initial initialize scaffold structure environment install dependency configure configuration requirement design
  database schema model migration authentication auth api endpoint route backend frontend ui component page core logic
  error handling validation unit integration e2e test tests testing update docs documentation readme ci cd pipeline deploy
  deployment production release final review polish cleanup
  プロジェクト セットアップ 環境構築 開発環境 初期設定 要件定義 データベース db スキーマ モデル テーブル 設計 認証機能 機能実装
  バックエンド フロントエンド エンドポイント 画面 エラーハンドリング テスト 単体 結合 ドキュメント 更新 デプロイ リリース 動作確認`,
);
/** Two cards whose details are this similar are about the same thing. */
const SAME_DETAILS = 0.5;

/** Whether the pair is specific enough that two unrelated plans would be unlikely to share it. */
function isDistinctive([card, earlier]: [DraftCard, EarlierCard]): boolean {
  const [now, then] = [describe(card), describe(earlier)];
  const ownTerms = (terms: Set<string>): Set<string> =>
    new Set([...terms].filter((term) => !GENERIC_TERMS.has(term)));
  if (sharedTerms(ownTerms(now.title), then.title) > 0) return true;
  return Math.min(now.body.size, then.body.size) >= 4 && similarity(now.body, then.body) >= SAME_DETAILS;
}

/** Is this paste a revision of the plan that made those cards, rather than a new plan? */
export function isRevisionOf(draft: Draft, earlier: EarlierCard[]): boolean {
  const pairs = [...pair(draft.cards, earlier)];
  const larger = Math.max(draft.cards.length, earlier.length);
  const smaller = Math.min(draft.cards.length, earlier.length);
  if (pairs.length <= smaller / 2 || pairs.length < larger / 3) return false;
  // A plan that comes back word for word with a few steps more or fewer is a revision, even if its steps are generic.
  const unchanged = pairs.filter(
    ([now, then]) => now.title === then.title && now.body.trim() === then.body.trim(),
  );
  if (unchanged.length === smaller && smaller >= larger * 0.75) return true;
  return pairs.filter(isDistinctive).length >= (pairs.length === larger ? 1 : 2);
}

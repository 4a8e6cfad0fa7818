import { namedFiles, sameFile } from '../../run/named-files';
import type { DraftCard } from '../draft';
import { inferredLink, type Graph } from './graph';
import { sharedTerms, termsOf } from '../vocabulary/similarity';

/** The part that a card plays in the order of work. */
type Part = 'research' | 'build' | 'tooling' | 'test' | 'docs' | 'gate';

/** A gate, such as a release, waits for all the work before it, and all later work waits for the gate. */
const GATE =
  /^(?:deploy|release|launch|ship|publish|roll ?out|go live|final|finali[sz]e|checkpoint|wrap up|(?:open|create|submit) (?:a |the )?(?:pr|pull request)|commit|merge|run (?:all|the full|the whole))\b|\b(?:deployment|and deploy|& deploy)$|(?:デプロイ|リリース|公開)(?:する|$|[と・&、]|準備|作業)|^最終|仕上げ|チェックポイント/i;
const TOOLING = /\b(?:ci|github actions|lint(?:ers?|ing)?|eslint|prettier|pre-commit|dependabot)\b/i;
const TEST_GROUND =
  /\b(?:set ?up|configure|install|failing|tdd|reproduc\w+|characteri[sz]ation|baseline)\b|環境|導入|セットアップ|失敗する|再現/i;
const CONCLUDES =
  /\b(?:decide|choose|select|pick|recommend|summari[sz]e|findings|based on)\b|決定|決め|選定|選ぶ|まとめ|結果|踏まえ/i;
const DESIGN = /\b(?:design|spec(?:ification)?|adr|rfc|requirements|proposal|plan)\b|設計|仕様|要件/i;
const BROAD =
  /\b(?:integration|e2e|end-to-end|all|everything|whole|entire|regression|manual|readme)\b|結合|統合|全体|総合|動作確認/i;
const ANY_WORK = termsOf(
  'add create implement build write update set setup run test tests unit document documentation docs verify check new use ' +
    '追加 作成 実装 構築 更新 設定 確認 単体 テスト ユニットテスト ドキュメント 機能 処理',
);
/** Only this many earlier cards are compared. Older ones are reached through nearer ones, or have no dependent yet. */
const WINDOW = 40;

function partsOf(cards: DraftCard[]): Part[] {
  let built = false;
  return cards.map(({ title, workflow }): Part => {
    if (workflow === 'research') return 'research';
    if (built && GATE.test(title)) return 'gate';
    // A design, or a document written before any code, is ordered like code because later work builds on it.
    if (workflow === 'docs')
      return built && !(DESIGN.test(title) && !/update|更新|反映/i.test(title)) ? 'docs' : 'build';
    if (workflow === 'test') return built && !TEST_GROUND.test(title) ? 'test' : 'build';
    const part = built && TOOLING.test(title) ? 'tooling' : 'build';
    built = true;
    return part;
  });
}

export interface InferenceLimits {
  /** Returns the earliest position from which prerequisites may be inferred, or undefined if none should be. */
  firstOpen: (place: number, isGate: boolean) => number | undefined;
  parallel: (earlier: number, later: number) => boolean;
}

/**
 * Links each card to what it probably needs. Changes to the code wait for one another, since a missing link costs a diff.
 * Opening research, and tests, docs and tooling that nothing builds on, are left to run side by side.
 */
export function inferLinks(cards: DraftCard[], graph: Graph, limits: InferenceLimits): void {
  const parts = partsOf(cards);
  const subjects = cards.map(
    ({ title }) => new Set([...termsOf(title)].filter((term) => !ANY_WORK.has(term))),
  );
  const files = cards.map(({ title }) => namedFiles({ title, body: '' }));
  let looseEnds: number[] = [];

  cards.forEach((card, place) => {
    const part = parts[place];
    const nearby = Array.from({ length: Math.min(place, WINDOW) }, (_, back) => place - back - 1);
    const first = limits.firstOpen(place, part === 'gate') ?? place;
    const earlier = [...new Set([...nearby, ...looseEnds])]
      .filter((other) => other >= first)
      .sort((a, b) => b - a);

    let lastNeeded = place;
    if (part === 'tooling') lastNeeded = parts.indexOf('build');
    else if ((part === 'test' || part === 'docs') && !BROAD.test(card.title)) {
      const covers = (terms?: Set<string>) => (other: number) =>
        parts[other] === 'build' && sharedTerms(subjects[other] ?? new Set(), terms ?? new Set()) > 0;
      // The title must name what is covered; the details may only widen it.
      if (earlier.some(covers(subjects[place])))
        lastNeeded = earlier.find(covers(termsOf(`${card.title} ${card.body.slice(0, 500)}`))) ?? place;
    }

    const needs = (other: number): boolean => {
      if (files[place]?.some((file) => files[other]?.some((its) => sameFile(file, its))))
        return part !== 'research' || parts[other] !== 'research';
      if (limits.parallel(other, place)) return false;
      if (part === 'gate' || parts[other] === 'gate') return true;
      if (parts[other] === 'research')
        return part === 'research' ? CONCLUDES.test(card.title) : other <= lastNeeded;
      return parts[other] === 'build' && other <= lastNeeded;
    };
    for (const other of earlier) {
      const key = cards[other]?.key ?? '';
      if (!graph.precedes(key, card.key) && needs(other)) graph.link(card.key, inferredLink(key));
    }
    looseEnds = [...looseEnds.filter((other) => !graph.precedes(cards[other]?.key ?? '', card.key)), place];
  });
}

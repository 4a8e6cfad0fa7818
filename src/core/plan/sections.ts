import type { Block } from './outline/block';

/**
 * What a titled part of a plan is for. `plan` announces the tasks; `recap` may repeat them; `order` relates them;
 * `rules` binds them all; an `aside` holds no work to be done now.
 */
export type Role = 'plan' | 'recap' | 'order' | 'rules' | 'aside';

const QUALIFIER =
  '(?:(?:the|a|my|our|your|some|key|main|core|major|potential|possible|known|common|important|additional|other|general|global|overall|final|quick|brief|short|detailed|executive|high[- ]level|technical|tech|project|functional|non-functional|suggested|recommended|proposed|estimated|expected|rough|example|sample|optional|open|remaining|related|relevant|helpful|useful|pro|implementation|development|design|execution|task|phase|user story|plan|security|performance|mvp) ){0,3}';
const english = (names: string): string =>
  `^${QUALIFIER}(?:${names})(?:$|,| (?:and|&|/|of|for|to|in|on|about|with|vs) )`;
const japanese = (names: string): string =>
  `^(?:[^を]{0,14})(?:${names})(?:一覧|事項|など|について|案|例|図|表)?(?:$|[と・/&]|および)`;
const vocabulary = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'));

const ROLES: [Role, RegExp][] = [
  [
    'order',
    vocabulary(
      english(
        'dependenc(?:y|ies)(?: (?:graph|map|chain|order|tree|diagram|notes|matrix))?|order(?:ing)?|sequenc(?:e|ing)|critical path|parallel(?:i[sz]ation|ism| (?:execution|opportunities|work|examples?))?',
      ),
      japanese(
        '依存(?:関係|グラフ)(?:グラフ|マップ)?|順序|順番|(?:着手|実装|実行)順|クリティカルパス|並[列行](?:実行|化|作業)(?:の機会|可能)?',
      ),
    ),
  ],
  [
    'rules',
    vocabulary(
      english(
        'constraints?|invariants?|(?:ground |coding )?(?:rules|conventions|standards)|(?:guiding )?principles|guidelines|guardrails|non-negotiables|scope boundaries',
      ),
      japanese(
        '制約(?:条件)?|制限事項|(?:共通|基本|開発|実装|作業)(?:ルール|方針|条件)|規約|原則|禁止事項|遵守事項|守ること|不変条件',
      ),
      '^ルール$',
    ),
  ],
  [
    'aside',
    vocabulary(
      english(
        'risks?(?: (?:assessment|analysis|management|mitigations?|register))?|mitigations?|notes?|tips?|caveats|gotchas|pitfalls|warnings?|considerations|challenges|concerns|(?:clarifying )?questions|faq|troubleshooting|assumptions|pre-?requisites|requirements(?: trace)?|references|resources|sources|links|appendix|glossary|legend|background|context|motivation|problem(?: (?:statement|frame))?|root cause|current (?:state|status|situation|behaviou?r)(?: analysis)?|goals?|objectives?|non-goals|out of scope|alternatives(?: considered)?|decisions|trade-?offs|benefits|advantages|pros|cons|(?:tech(?:nology)? )?stack|(?:folder|directory|file|project) (?:structure|layout)|(?:acceptance|success|exit|completion|done) (?:criteria|metrics)|definition of done|metrics|(?:test(?:ing)?|verification|validation|rollback) (?:strategy|plan|checklist|scenarios|approach)|(?:manual|automated) (?:verification|testing steps)|(?:review|quality|validation|qa) checklist|best practices|takeaways|conclusion|thoughts|future(?: \\w+)?|later|stretch goals|nice[- ]to[- ]haves?|bonus(?: \\w+)?|extras|change ?log|(?:table of )?contents|format|files(?: (?:changed|affected|touched))?|results?|outcomes?',
      ),
      '^(?:usage|how (?:it works|to (?:use|run))|contributing|licen[sc]e|things to (?:watch|consider|keep|know|note))\\b|^(?:使い方|使用方法|ライセンス)$',
      '^(?:why|what (?:you(?:.ll)? (?:need|get|have)|we.re not))\\b|^optional (?:enh|impr|ext|next|add)|^(?:post|after)[- ](?:mvp|launch)|^(?:option|approach|alternative|scenario|test case) [a-z\\d]\\b|(?:constitution|gate) (?:check|status)|^progress tracking|^execution flow',
      japanese(
        'リスク(?:管理|分析|項目|評価|対策)?|注意点?|留意点?|懸念点?|考慮点?|補足|備考|メモ|ヒント|コツ|ポイント|アドバイス|参考(?:資料|文献|リンク|情報)?|関連(?:資料|ドキュメント|ファイル)|背景|目的|目標|ゴール|現状(?:の課題|の問題点?)?|現在の状[況態]|問題(?:点|の詳細|の流れ)|現象|根本原因|前提(?:条件)?|質問|確認事項|未決事項|対象外|スコープ外|やらないこと|技術スタック|使用技術|(?:ディレクトリ|フォルダ|ファイル)構[成造]|(?:完了|受け?入れ?|成功|品質)(?:条件|基準|指標)|完[了成]の定義|(?:確認|検証)方法|テスト(?:方針|戦略|観点|計画)|メリット|効果|おわりに|最後に|結論|目次|凡例|(?:変更|更新)履歴',
      ),
      '^(?:今後|将来)|後の拡張|^(?:アプローチ|案|方法|テストシナリオ|パターン) ?[a-z\\d]|^(?:機能|非機能)?要件$',
    ),
  ],
  [
    'recap',
    vocabulary(
      english(
        'overview|summary|recap|tl;?dr|outline|at a glance|introduction|timelines?|schedule|estimates?|strategy|architecture|features|scope|deliverables|verification|next steps?|what.s next|priorit(?:y|ies)|installation|getting started|quick ?start',
      ),
      japanese(
        '概要|まとめ|サマリー?|要約|全体像|全体の流れ|はじめに|スケジュール|タイムライン|見積も?り?|戦略|方針|アーキテクチャ|主な機能|主要機能|次の(?:ステップ|アクション|一歩)|優先順位|インストール(?:方法)?|進捗(?:状況|管理)?',
      ),
    ),
  ],
  [
    'plan',
    vocabulary(
      english(
        '(?:action |work |step-by-step |migration |build |refactor(?:ing)? )?(?:plan|steps|tasks|items)|(?:task |work )?(?:list|breakdown)|to-?dos?(?: list)?|roadmap|backlog|tickets|phases|milestones|units|prompts|changes|implementation|step[- ]by[- ]step(?: \\w+)*',
      ),
      japanese(
        '手順|タスク(?:リスト|分解|詳細)?|ステップ|計画|プラン|ロードマップ|やること(?:リスト)?|(?:実装|作業|対応|修正|変更)(?:内容|項目)|進め方|todo',
      ),
    ),
  ],
];

/** The chat's last words: an offer of more, or a question back. */
const OFFER =
  /^(?:would you like|do you want|want me to|shall i|should i|let me know|if you(?:'d|’d| would)? (?:like|want)|i can (?:also|help|now)|just (?:tell|say)|tell me|which (?:one|step|of these)|happy (?:to|coding)|hope (?:this|that)|good luck|feel free)|^(?:必要(?:であれば|なら|でしたら)|ご希望|よ(?:ろし)?ければ|もし(?:よ|必要|希望)|ご不明)|(?:教えて|お知らせ|言って|聞いて|相談して|お申し付け)ください|(?:ましょうか|しますか|いかがですか|(?:出せ|お手伝いでき|お出しでき)ます)/i;

export const isOffer = (block: Block): boolean =>
  block.kind !== 'code' && block.kind !== 'item' && OFFER.test(block.title);

const roles = new Map<string, Role | undefined>();

/** The role that these words announce, if they are a section's title. */
export function roleNamed(title: string): Role | undefined {
  if (title.length > 60) return;
  if (roles.size > 5_000) roles.clear();
  if (!roles.has(title)) {
    const name = title
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\(.*\)|[:].*| [-–—] .*/g, '')
      .replace(/^[^\p{L}]+|[^\p{L}\d]+$/gu, '');
    roles.set(title, ROLES.find(([, pattern]) => pattern.test(name))?.[0]);
  }
  return roles.get(title);
}

export function roleOf(block: Block): Role | undefined {
  const isTitle =
    block.kind === 'heading' ||
    (block.children.length > 0 &&
      block.kind !== 'row' &&
      block.kind !== 'data' &&
      block.ticked === undefined);
  if (!isTitle || block.markers.some((marker) => marker.kind !== 'number')) return;
  if (isOffer(block)) return 'aside';
  return roleNamed(block.title);
}

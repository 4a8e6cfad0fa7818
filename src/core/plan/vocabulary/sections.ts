import type { Block } from '../outline/block';
import { isNamed } from '../outline/marker';
import { isAction } from './actions';

/**
 * What a titled part of a plan is for. `plan` announces the tasks; `recap` may repeat them; `order` relates them;
 * `rules` binds them all; an `aside` holds no work to be done now.
 */
export type Role = 'plan' | 'recap' | 'order' | 'rules' | 'aside';

const phrases = (list: string): string[] => list.trim().split(/,\s*/);

/** These English titles are in the singular. The first role that lists a title wins. */
const ENGLISH: Record<Role, string[]> = {
  order:
    phrases(`dependency, dependency graph, dependency map, dependency chain, dependency order, dependency tree, dependency diagram,
    dependency note, dependency matrix, order, ordering, sequence, sequencing, critical path, parallel, parallelization, parallelism,
    parallel execution, parallel opportunity, parallel work, parallel example`),
  rules:
    phrases(`constraint, invariant, rule, ground rule, convention, coding convention, coding standard, principle, guiding principle,
    guideline, guardrail, non negotiable, scope boundary`),
  aside:
    phrases(`risk, risk assessment, risk analysis, risk management, risk mitigation, risk register, mitigation, note, tip, caveat,
    gotcha, pitfall, warning, consideration, challenge, concern, question, clarifying question, faq, troubleshooting, assumption,
    prerequisite, requirement, requirement trace, reference, resource, source, link, appendix, glossary, legend, background, context,
    motivation, problem, problem statement, problem frame, root cause, current state, current state analysis, current status,
    current situation, current behavior, goal, objective, non goal, out, alternative, alternative considered, decision, trade off,
    tradeoff, benefit, advantage, pro, con, stack, technology stack, folder structure, directory structure, file structure,
    project structure, acceptance criteria, success criteria, exit criteria, completion criteria, success metric, metric, definition,
    test strategy, testing strategy, test plan, testing plan, test scenario, testing checklist, testing approach, verification plan,
    verification checklist, validation checklist, review checklist, quality checklist, qa checklist, rollback plan, rollback strategy,
    manual verification, automated verification, manual testing step, best practice, takeaway, conclusion, thought, later, stretch goal,
    nice, nice to have, extra, changelog, change log, table, content, format, file, file changed, file affected, result, outcome, usage, how it work,
    contributing, tool, license, thing, constitution check, gate status, progress tracking, execution flow,
    reproduction, reproduction step, repro step, symptom, expected behavior, actual behavior, use case, data flow, user flow,
    rollback step, implementation log, progress log, session log`),
  recap:
    phrases(`overview, summary, recap, tl dr, tldr, outline, at a glance, introduction, timeline, schedule, estimate, strategy,
    architecture, feature, scope, deliverable, verification, next step, what next, priority, installation, getting started, quick start,
    quickstart, already completed, already done, already implemented, what was already completed, what already done,
    finding, analysis, issue found, verification step, validation step, testing step, what changed, change made`),
  plan: phrases(`plan, step, task, item, action plan, action item, work plan, work item, migration plan, migration step, build plan,
    refactoring plan, refactoring step, list, breakdown, work breakdown, todo, to do, todo list, to do list, roadmap, backlog, ticket,
    phase, milestone, unit, prompt, change, implementation, step by step guide, step by step instruction, step by step approach, step by step breakdown`),
};
const ROLES = Object.keys(ENGLISH) as Role[];
const BY_TITLE = new Map(
  ROLES.toReversed().flatMap((role) => ENGLISH[role].map((title) => [title, role] as const)),
);

/** Words that may stand before a title without changing its role. */
const QUALIFIERS = new Set(
  `the a my our your some key main core major potential possible known common important additional other general global overall final
  quick brief short detailed executive high level technical tech project functional non suggested recommended proposed estimated
  expected rough example sample optional open remaining related relevant helpful useful pro implementation development design execution
  task phase step by architecture system user story plan security performance mvp immediate`.split(/\s+/),
);
const ENGLISH_ASIDE =
  /^(?:why|future|bonus|what you(?:.ll)? (?:need|get|have)|what we.re not|how to (?:use|run)|(?:how|steps) to reproduce|post.(?:mvp|launch)|(?:option|approach|alternative|scenario|test case) [a-z\d])\b|^optional (?:enh|impr|ext|next|add)/;

/** These nouns make any title an aside, as in "Caching considerations". */
const ASIDE_NOUN = / (?:risks|considerations|criteria|decisions|benefits|assumptions|pitfalls|trade-?offs)$/;

/** Japanese titles are matched by their endings. */
const JAPANESE: Record<Role, RegExp> = {
  order:
    /(?:依存(?:関係|グラフ)(?:グラフ|マップ)?|順序|順番|(?:着手|実装|実行)順|クリティカルパス|並[列行](?:実行|化|作業)(?:の機会|可能)?)$/,
  rules:
    /(?:制約(?:条件)?|制限|(?:共通|基本|開発|実装|作業)(?:ルール|方針|条件)|^ルール|規約|原則|禁止|遵守|守ること|不変条件)$/,
  aside:
    /(?:リスク(?:管理|分析|項目|評価|対策)?|注意点?|留意点?|懸念点?|考慮点?|補足|備考|^メモ|ヒント|コツ|(?<!エンド|チェック|エントリー?)ポイント|アドバイス|参考(?:資料|文献|リンク|情報)?|関連(?:資料|ドキュメント|ファイル)|背景|目的|目標|ゴール|現状(?:の課題)?|現在の状[況態]|問題(?:点|の詳細|の流れ)|現象|根本原因|前提(?:条件)?|質問|確認事項|未決|対象外|スコープ外|やらないこと|技術スタック|使用技術|(?:ディレクトリ|フォルダ|ファイル)構[成造]|(?:完了|受け?入れ?|成功|品質)(?:条件|基準|指標)|完[了成]の定義|(?:確認|検証|使用)方法|使い方|ライセンス|(?:テスト|検証)(?:方針|戦略|観点|計画)|メリット|効果|おわりに|最後に|結論|目次|凡例|(?:変更|更新)履歴|(?:再現|確認|検証|テスト|ロールバック|切り戻し)手順|(?:処理|データ|画面|操作)の?(?:フロー|流れ)|ユースケース|影響範囲|(?:実装|作業)ログ|(?:変更|対象|修正|作成)(?:する)?ファイル)$|^(?:つまず|ハマ|よくある)|^(?:今後(?!の(?:実装|作業)(?:ステップ|手順))|将来)|後の拡張|^(?:アプローチ|案|方法|テストシナリオ|パターン) ?[a-z\d]|^(?:機能|非機能)?要件$/,
  recap:
    /(?:概要|まとめ|サマリー?|要約|全体像|全体の流れ|はじめに|スケジュール|タイムライン|見積も?り?|戦略|方針|アーキテクチャ|主な機能|主要機能|次の(?:ステップ|アクション|一歩)|優先順位|^インストール(?:方法)?|進捗(?:状況|管理)?|(?:調査|分析|測定)結果|原因)$|^(?:実施|実装|対応|完了)済み./,
  plan: /(?:手順|タスク(?:リスト|分解|詳細)?|ステップ|(?:実装|開発|作業)(?:フェーズ|段階|分解|工程|指示|の流れ)|(?:フェーズ|タスク|pr)(?:分割|分け)|マイルストーン|計画|プラン|ロードマップ|やること(?:リスト)?|(?:実装|作業|対応|修正|変更)(?:内容|項目)|進め方|todo(?:リスト)?)$/,
};

function englishRole(title: string): Role | undefined {
  if (ENGLISH_ASIDE.test(title)) return 'aside';
  if (/^(?:implementation|execution|build|work) order\b/.test(title)) return 'order';
  // "Risks and mitigations" and "Tips for Windows" are judged by their first part.
  const [head = ''] = title.split(/,| (?:and|&|\/|of|for|to|in|on|about|with|vs) /);
  const words = head
    .split(/[^a-z\d]+/)
    .filter((word) => word !== 's')
    .map((word) => word.replace(/ies$/, 'y').replace(/(?<![su]|^wa)s$/, ''));
  for (let skipped = 0; skipped < words.length; skipped++) {
    const role = BY_TITLE.get(words.slice(skipped).join(' '));
    if (role) return role;
    if (!QUALIFIERS.has(words[skipped] ?? '')) break;
  }
  return ASIDE_NOUN.test(head) && !isAction(head.replace(/^\w+ing /, '')) ? 'aside' : undefined;
}

function japaneseRole(title: string): Role | undefined {
  if (title.length > 24 || title.includes('を')) return;
  const parts = [title, ...title.split(/(?<!こ)と|[・/&]|および/, 1)].flatMap((part) => [
    part,
    part.replace(/(?:一覧|事項|など|について|案|例|図|表)$/, ''),
  ]);
  return ROLES.find((role) => parts.some((part) => JAPANESE[role].test(part)));
}

const PRIORITY_GROUP = /(?:high|medium|low|top) priority|priority ?[:：]./i;

/** A section's title without its decoration and remarks, in lower case. */
export const bareTitle = (title: string): string =>
  title
    .slice(0, 100)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\(.*\)|:.*| [-–—] .*/g, '')
    .replace(/^[^a-z\u3040-\u9fff]+|[^a-z\d\u3040-\u9fff]+$/g, '');

/** Returns the role that a section with this title would have. */
export function roleNamed(title: string): Role | undefined {
  if (title.length > 60 || PRIORITY_GROUP.test(title)) return;
  const name = bareTitle(title);
  return /[\u3040-\u9fff]/.test(name) ? japaneseRole(name) : englishRole(name);
}

/** Matches a chat's closing offer or question. */
const OFFER =
  /^(?:would you like|do you want|want me to|shall i|should i|let me know|if you(?:'d|’d| would)? (?:like|want)|i can (?:also|help|now)|just (?:tell|say)|tell me|which (?:one|step|of these)|happy (?:to|coding)|hope (?:this|that)|good luck|feel free)|^(?:必要(?:であれば|なら|でしたら)|ご希望|よ(?:ろし)?ければ|もし(?:よ|必要|希望)|ご不明)|(?:教えて|お知らせ|言って|聞いて|相談して|お申し付け)ください|(?:ましょうか|しますか|いかがですか|(?:出せ|お手伝いでき|お出しでき)ます)/i;

export const isOffer = (block: Block): boolean =>
  block.kind !== 'code' && block.kind !== 'item' && OFFER.test(block.title);

/** Matches an id that is followed by an arrow, or is the subject of a sentence about order. */
const RELATES = /\d\)? ?(?:depends? on|(?:is|are) independent|can (?:run|be|go|start)|→|->|は.{0,20}\d)/i;

/** "Dependencies" after the last task may be that task's field, but not if it says how other tasks relate. */
export const opensOrderOfAll = (block: Block, next?: Block): boolean =>
  block.kind === 'text' &&
  roleNamed(block.title.replace(/[:：].*/, '')) === 'order' &&
  RELATES.test(`${block.title} ${next?.text}`);

export function roleOf(block: Block): Role | undefined {
  const isLabel =
    block.children.length > 0 && block.kind !== 'row' && block.kind !== 'data' && block.ticked === undefined;
  if (!(block.kind === 'heading' || isLabel) || block.markers.some(isNamed)) return;
  if (isOffer(block)) return 'aside';
  // A paragraph that introduces a list names it in its last sentence, as in "I need a plan. Requirements:".
  return roleNamed(
    block.kind === 'text' ? (block.title.split(/[.!。！] ?(?=.+[:：]$)/).at(-1) ?? '') : block.title,
  );
}

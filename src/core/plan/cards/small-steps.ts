import { namedFiles, sameFile } from '../../run/named-files';
import type { DraftCard } from '../draft';
import { clip, MAX_TITLE } from '../limits';
import type { Merger } from './merge';
import type { Block } from '../outline/block';
import { sharedTerms, termsOf } from '../vocabulary/similarity';

const MOST_STEPS = 5;
/** A plan of more cards than this is probably written in small steps throughout. */
const TYPICAL_PLAN = 10;

/** Matches a step that is only an edit of a few lines, or one command. */
const SMALL_EDIT =
  /^(?:install|import|export|register|wire|hook up|expose|call|rename|bump|declare|enable|mount|pass|restart|(?:run|generate|apply) .{0,30}migrations?)\b|^(?:add|create|define|update|extend|make)\b(?:(?! (?:to|in|for|with|that) ).){0,50}?\b(?:field|column|propert(?:y|ies)|prop|attribute|method|function|getter|helper|route|url|import|constant|enum|type|interface|dataclass|flag|variable|parameter|param|key|entry|dependenc(?:y|ies)|folder|director(?:y|ies)|index|button|link|migration)s?\b|(?:フィールド|カラム|プロパティ|メソッド|関数|ルート|ルーティング|定数|型|引数|変数|フラグ|フォルダ|ディレクトリ|ボタン|状態)[をの]?(?:追加|作成|定義|登録|作る)|インストール|インポート|マイグレーション[をの]?実行/i;
const ANY_WORK = termsOf(
  'add create implement build write update set setup define use file src ts js py 追加 作成 実装 更新 設定 定義 機能 処理',
);

interface Step {
  card: DraftCard;
  group?: Block;
  small: boolean;
  terms: Set<string>;
  files: string[];
}

function stepOf(card: DraftCard, task: Block | undefined, isLongPlan: boolean): Step {
  const prose = card.body
    .replace(/```[^]*?```/g, '')
    .split('\n')
    .filter(Boolean);
  const brief =
    prose.length <= 3 && card.steps.length === 0 && card.body.length < 3000 && card.flags.length === 0;
  const oneLiner = isLongPlan && card.body === '' && card.doneWhen.length === 0;
  return {
    card,
    group: task?.parent,
    small:
      brief &&
      card.workflow !== 'research' &&
      (SMALL_EDIT.test(card.title) || oneLiner || card.body.includes('```')),
    terms: new Set([...termsOf(card.title)].filter((term) => !ANY_WORK.has(term))),
    files: brief ? namedFiles({ title: card.title, body: '' }) : [],
  };
}

function continues(run: Step[], step: Step): boolean {
  const last = run.at(-1);
  if (!last?.small || !step.small || run.length >= MOST_STEPS) return false;
  if (
    last.group !== step.group ||
    last.card.done !== step.card.done ||
    last.card.workflow !== step.card.workflow
  )
    return false;
  if (SMALL_EDIT.test(last.card.title) && SMALL_EDIT.test(step.card.title)) return true;
  const sharesFile = step.files.some((file) => last.files.some((other) => sameFile(file, other)));
  return (
    sharesFile ||
    sharedTerms(last.terms, step.terms) >= (step.files.length > 0 ? 3 : 1) ||
    /^install|インストール/i.test(last.card.title)
  );
}

/**
 * Finds consecutive small steps towards one outcome. A task with stated prerequisites (`fixed`) is never merged,
 * because its author chose its size.
 */
export function smallStepRuns(cards: DraftCard[], tasks: Block[], fixed: Set<number>): Merger[] {
  const runs: Step[][] = [];
  cards.forEach((card, place) => {
    const step = stepOf(card, tasks[place], cards.length > TYPICAL_PLAN);
    if (fixed.has(place)) step.small = false;
    const run = runs.at(-1);
    if (run && continues(run, step)) run.push(step);
    else runs.push([step]);
  });
  return runs.flatMap(([first, ...rest], index) => {
    if (!first || rest.length === 0) return [];
    const { group } = first;
    const fillsGroup =
      group?.markers.length && runs[index - 1]?.[0]?.group !== group && runs[index + 1]?.[0]?.group !== group;
    return {
      cards: [first.card, ...rest.map(({ card }) => card)],
      title: (fillsGroup && clip(group.title, MAX_TITLE)) || undefined,
    };
  });
}

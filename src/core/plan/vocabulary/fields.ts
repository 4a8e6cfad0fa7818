import type { Block } from '../outline/block';

const LABELS = {
  after:
    /^(?:hard |task |phase |direct |upstream |implementation )?(?:dep(?:s|ends?|endency|endencies|endent)?(?: ?on| upon)?(?: tasks?| ids?)?|dependson|pre-?req(?:uisite)?s?|pre-?conditions?|requires|needs|blocked ?by|blockers?|(?:starts? |runs? )?after|waits? (?:for|on)|builds on|predecessors?|(?:依存|前提|先行)(?:関係|先|元|条件|タスク|作業|ステップ|フェーズ|チケット|工程| ?issue)?(?: ?id|番号)?|(?:着手|開始)条件|先に(?:必要な|終える|やる)(?:もの|こと|タスク|作業)|(?:前提と?なる|依存する)(?:タスク|作業)|ブロッカー|ブロック元)$/,
  before:
    /^(?:blocks|blocking|unblocks|unlocks|enables|(?:required|needed|prerequisite) (?:by|for)|dependents|successors?|後続(?:タスク|作業)?|被依存|ブロック(?:解除|先|対象|する(?:タスク)?)?)$/,
  doneWhen:
    /^(?:done(?: when| if| criteria)?|(?:complete|finished) when|definition of done|dod|ac|acceptance(?: tests?| checks?)?|(?:acceptance|success|exit|completion) criteria|(?:automated |manual )?verification|verify|validation|how to (?:verify|test)|expected(?: results?| outcomes?)?|independent test|(?:完了|受け?入れ?|達成|合格|終了|成功)(?:条件|基準)|完了の(?:定義|目安)|(?:確認|検証)(?:方法|項目|ポイント|コマンド|基準)?|動作確認|期待(?:する|される)?(?:結果|動作))$/,
  id: /^(?:(?:task |github )?(?:id|issue|ticket|key)|タスク ?id|チケット)$/,
  title: /^(?:(?:task |issue )?(?:title|name)|(?:タスク|チケット|issue ?)名|タイトル|件名)$/,
  status: /^(?:status|state|progress|ステータス|状態|状況|進捗|完了|済)$/,
  parallel:
    /^(?:parallel(?:i[sz]able|i[sz]ation| with| group)?|can run (?:in parallel(?: with)?|with)|並[列行](?:実行)?(?:可能?|可否)?)$/,
  /** These labels give facts about a task, and describe no work. */
  meta: /^(?:priority|estimated?(?: time| effort)?|est\.?|effort|size|complexity|duration|time(?:line)?|owner|assignee|labels?|files?(?: to \w+)?|requirements?|leverage|refs?|goal|objective|purpose|why|rationale|description|notes?|risks?|deliverables?|outputs?|outcome|checkpoint|優先度|工数|見積も?り?|(?:推定|所要|想定|予想)(?:時間|工数)|期間|担当者?|(?:対象|変更|関連)?ファイル|要件|目的|目標|ゴール|概要|説明|理由|成果物|備考|注意点?)$/,
};

/** The labels that state an order, as a pattern. */
export const ORDER_LABEL = [LABELS.after, LABELS.before].map(({ source }) => source.slice(1, -1)).join('|');

export type FieldKind = keyof typeof LABELS;

export function fieldKind(label: string): FieldKind | undefined {
  if (label.length > 40) return;
  const name = label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\(.*\)/, '')
    .replace(/_/g, ' ')
    .replace(/^[^\p{L}]+|[^\p{L}.]+$/gu, '');
  return (Object.keys(LABELS) as FieldKind[]).find((kind) => LABELS[kind].test(name));
}

export interface Field {
  kind: FieldKind;
  /** What follows the label on its line. The rest of the value is in the block's children. */
  value: string;
}

const FIELDS_WITHIN = 30;
const fields = new WeakMap<Block, Field | undefined>();

function readField({ kind, title, markers, children }: Block): Field | undefined {
  if (kind === 'code' || kind === 'row' || kind === 'data' || markers.length > 0) return;
  const [, label, value = ''] = /^([^:：】]{1,40})[:：】][:： ]*(.*)$/.exec(title) ?? [];
  // A "Done" heading lists finished work, and not acceptance criteria.
  if (label === undefined && /^(?:done|完了|済)$/i.test(title)) return;
  const found = fieldKind(label ?? (children.length > 0 ? title : ''));
  return found && { kind: found, value };
}

/** Returns the value of a block's own field. Only the first children are searched, since fields come before long lists. */
export function valueOf(block: Block, kind: FieldKind): string | undefined {
  return block.children
    .slice(0, FIELDS_WITHIN)
    .map(fieldOf)
    .find((field) => field?.kind === kind)?.value;
}

/** Reads a `Label: value` line, or a label with its value underneath. */
export function fieldOf(block: Block): Field | undefined {
  if (!fields.has(block)) fields.set(block, readField(block));
  return fields.get(block);
}

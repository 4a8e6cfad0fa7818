import { t } from '@vscode/l10n';
import type * as z from 'zod';
import type { Card } from '../../core/board/card';
import type { ImportedTask } from '../../core/board/imported-task';
import { refuse } from '../../core/refusal';

export type Progress = Pick<Card, 'status' | 'paused'>;

/** A task from another tool. `id`, `after` and `parent` use that tool's ids, and the first task with an id wins. */
export interface Task extends Progress, Pick<Card, 'id' | 'title' | 'body' | 'doneWhen' | 'after'> {
  parent?: string;
  /** All that the body is made from, without Junro's own sentences. It is the same in every language. */
  sourceText: string;
  issue?: IssueFacts;
}

/** What is recorded of a GitHub issue besides. Here its sub-issues are keys, not cards. */
interface IssueFacts extends Required<Pick<ImportedTask, 'subIssues' | 'outside' | 'via'>> {
  untrusted?: string;
  formerKey?: string;
}

export const OPEN: Progress = { status: 'open', paused: false };
export const PAUSED: Progress = { status: 'open', paused: true };
export const DONE: Progress = { status: 'done', paused: false };
export const ARCHIVED: Progress = { status: 'archived', paused: false };

const STATUSES: [RegExp, Progress][] = [
  [
    /^(?:|pending|todo|open|new|backlog|ready|inprogress|doing|wip|未着手|未対応|未完了|進行中|作業中|対応中)$/,
    OPEN,
  ],
  [/^(?:done|completed?|closed|finished|resolved|完了|済み?|対応済み?|終了)$/, DONE],
  [/^(?:cancell?ed|wont(?:do|fix)|dropped|rejected|archived|中止|取り?消し?|却下|キャンセル)$/, ARCHIVED],
  [
    /^(?:deferred|blocked|(?:in)?review|paused|onhold|waiting|draft|保留中?|一時停止|レビュー(?:中|待ち))$/,
    PAUSED,
  ],
];

export function progressOf(status: string): Progress | undefined {
  const word = status.normalize('NFKC').toLowerCase().replace(/\P{L}/gu, '');
  return STATUSES.find(([pattern]) => pattern.test(word))?.[1];
}

const PRIORITIES: Record<string, number> = { critical: 0, high: 1, low: 3 };
/** A lower number comes first. A task with no priority ranks as medium. */
export const urgencyOf = (priority: string): number => PRIORITIES[priority.trim().toLowerCase()] ?? 2;

export const paragraphs = (...texts: string[]): string =>
  texts
    .map((text) => text.trim())
    .filter(Boolean)
    .join('\n\n');

/** Validates `data`, and refuses with the name of the first field that is wrong. */
export function parseOrRefuse<T>(schema: z.ZodType<T>, data: unknown, file: string): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const detail = t('At "{0}": {1}', issue?.path.join('.') ?? '', issue?.message ?? '');
  refuse({ kind: 'invalid-import', file, detail });
}

import type { Card } from '../../core/board/card';
import type { ImportedTask } from '../../core/board/imported-task';
import type { TaskDraft } from './drafts';
import type { Earlier } from './unrecorded';

// What the merge does differently for issues. An import holds only some of them, and their keys are never given out again.

export function matchIssues(
  earlier: readonly Earlier[],
  drafts: readonly TaskDraft[],
): Map<TaskDraft, Earlier> {
  const byKey = new Map(earlier.map((task) => [task.key, task]));
  return new Map(
    drafts.flatMap((draft) => {
      const was = byKey.get(draft.task.id) ?? byKey.get(draft.task.issue?.formerKey ?? '');
      return was ? [[draft, was] as const] : [];
    }),
  );
}

export function hasNewUntrustedText({ task }: TaskDraft, was: Earlier): boolean {
  return !!task.issue?.untrusted && task.issue.untrusted !== was.untrusted;
}

/** A run would act on the new text before anyone had approved it, so the text is left for a later import. */
export const mustWait = (card: Card | undefined, draft: TaskDraft, was: Earlier): boolean =>
  card?.status === 'running' && hasNewUntrustedText(draft, was);

export function issueRecordOf(
  draft: TaskDraft,
  was: Earlier | undefined,
  card: Card | undefined,
  cardOfKey: ReadonlyMap<string, string>,
): Partial<ImportedTask> {
  const { issue } = draft.task;
  if (!issue) return {};
  const record = {
    subIssues: issue.subIssues.flatMap((key) => cardOfKey.get(key) ?? []),
    outside: issue.outside,
    via: [...new Set([...(was?.via ?? []), ...issue.via])],
    untrusted: issue.untrusted,
  };
  if (!was || !mustWait(card, draft, was)) return record;
  const { title = '', body = '', sourceText = '', doneWhen = '', untrusted } = was;
  return { ...record, title, body, sourceText, doneWhen, untrusted };
}

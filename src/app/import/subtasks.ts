import { t } from '@vscode/l10n';
import { firstOfEach } from './links';
import { paragraphs, type Task } from './task';

/**
 * Cards have no parents, so the tree becomes prerequisites. A subtask waits for its parent's prerequisites, and the
 * parent waits for its subtasks. Open subtasks of a finished or paused parent take the parent's state.
 */
export function flattenSubtasks(tasks: readonly Task[]): Omit<Task, 'parent'>[] {
  const byId = firstOfEach(tasks, ({ id }) => id);
  const children = new Map<Task, string[]>();
  const flat = tasks.map(({ parent: parentId, ...task }) => {
    const parent = byId.get(parentId ?? '');
    if (!parent || parent.id === task.id) return task;
    if (!children.has(parent)) children.set(parent, []);
    if (!task.after.includes(parent.id)) children.get(parent)?.push(task.id);
    const outside = parent.after.filter((id) => byId.get(id)?.parent !== parent.id);
    return {
      ...task,
      body: paragraphs(task.body, t('Part of: {0}', parent.title)),
      sourceText: paragraphs(task.sourceText, parent.title),
      after: [...task.after, ...outside],
      ...(task.status === 'open' && { status: parent.status, paused: task.paused || parent.paused }),
    };
  });
  return flat.map((task, index) => ({
    ...task,
    after: task.after.concat(children.get(tasks[index] as Task) ?? []),
  }));
}

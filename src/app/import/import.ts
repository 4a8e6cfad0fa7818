import { realpath, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { LIMITS } from '../../core/board/edits';
import { PERSON } from '../../core/board/journal';
import { refuse } from '../../core/refusal';
import { exists } from '../../store/read';
import { suggesterFor } from '../cards/cards';
import { change } from '../change';
import type { Project } from '../project';
import { isRootConfig, locateBacklog, readBacklog } from './backlog';
import { BoardExport, mergeExport, restoreFiles } from './junro';
import type { Incoming } from './drafts';
import { type Imported, mergeTasks } from './merge';
import { readSource } from './source';
import { flattenSubtasks } from './subtasks';
import { parseOrRefuse, type Task } from './task';
import { readTaskMaster } from './task-master';

/** Task Master keeps its tasks at these paths, relative to the project or to a folder inside it. */
const TASK_MASTER_FILES = ['.taskmaster/tasks/tasks.json', 'tasks/tasks.json', 'tasks.json'];
/** Suggesting workflows for thousands of tasks takes seconds, in which the editor must stay responsive. */
const TASKS_PER_TURN = 50;

/** Merges the tasks at `path` into the board, in one transaction. `signal` can cancel the import until that begins. */
export async function importCards(project: Project, path: string, signal?: AbortSignal): Promise<Imported> {
  const real = await realpath(path).catch(() =>
    refuse({ kind: 'unreadable-file', file: path, detail: t('there is no such file') }),
  );
  const importFrom = (place: string, tasks: Task[]): Promise<Imported> =>
    importTasks(project, tasks, relative(project.root, place).replaceAll(sep, '/'), place, signal);
  const { file, folder } = await locateTasks(real);
  if (folder) return importFrom(folder, await readBacklog(folder));
  if (!file) refuse({ kind: 'nothing-to-import', path });

  const data = await readJson(file);
  const tasks = readTaskMaster(data, file);
  if (tasks) return importFrom(file, tasks);
  if (!('junro' in data)) refuse({ kind: 'nothing-to-import', path });
  const exported = parseOrRefuse(BoardExport, data, file);
  signal?.throwIfAborted();
  // The files are restored first, because autopilot may start a card that needs them as soon as it is saved.
  await restoreFiles(project, exported);
  return change(project, PERSON, (board, act) => mergeExport(project, board, exported, act));
}

async function locateTasks(path: string): Promise<{ file?: string; folder?: string }> {
  if (isRootConfig(path)) return { folder: await locateBacklog(path) };
  if (!(await stat(path)).isDirectory()) return { file: path };
  for (const file of TASK_MASTER_FILES.map((name) => join(path, name))) {
    if (await exists(file)) return { file };
  }
  return { folder: await locateBacklog(path) };
}

async function readJson(file: string): Promise<object> {
  const text = await readSource(file);
  // Text that starts with a comment is still treated as JSON, so that the parser can report the comment.
  if (!/^\s*(?:\{|\/[/*])/.test(text)) return {};
  try {
    return JSON.parse(text) as object;
  } catch (error) {
    return refuse({ kind: 'invalid-import', file, detail: (error as Error).message });
  }
}

/** The board remembers the tasks under `source`, and a refusal calls it `place`. */
export async function importTasks(
  project: Project,
  tasks: Task[],
  source: string,
  place: string,
  signal?: AbortSignal,
): Promise<Imported> {
  if (tasks.length === 0) refuse({ kind: 'nothing-to-import', path: place });
  if (tasks.length > LIMITS.cards) refuse({ kind: 'too-many-cards', limit: LIMITS.cards });
  const suggest = await suggesterFor(project);
  const incoming: Incoming[] = [];
  for (const task of flattenSubtasks(tasks)) {
    if (incoming.length % TASKS_PER_TURN === 0) await nextTurn(undefined, { signal });
    if (task.body.length > LIMITS.body || task.doneWhen.join('\n').length > LIMITS.doneWhen) {
      refuse({
        kind: 'invalid-import',
        file: place,
        detail: t('Task {0} is too long for a card. Shorten it.', task.id),
      });
    }
    const { workflow, reason } = suggest(task.title, task.body);
    incoming.push({ ...task, workflow, workflowReason: reason });
  }
  return change(project, PERSON, (board, act) => mergeTasks(board, incoming, source, act));
}

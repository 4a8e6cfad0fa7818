import { equal, ok } from 'node:assert/strict';
import { join } from 'node:path';
import { idOf } from './board';
import { junro, type Stage } from './stage';
import { readyOf, type Task } from './tasks';

export const TIMEOUT_MS = 60_000;

/** How a tool lists the ready tasks and marks one done. */
export interface Tool {
  ready: string[];
  countReady: (stdout: string) => number;
  done: (task: Task) => string[];
  env?: NodeJS.ProcessEnv;
}

export const JUNRO: Tool = {
  ready: junro('ready', '--json'),
  countReady: (stdout) => (JSON.parse(stdout) as unknown[]).length,
  done: (task) => junro('done', idOf(task), '--json'),
};

/** Task Master prints notices around its JSON. */
const countTasks = (stdout: string): number =>
  (JSON.parse(/^\{$.*^\}$/ms.exec(stdout)?.[0] ?? stdout) as { tasks: unknown[] }).tasks.length;

export function backlogIn(modules: string): Tool {
  const backlog = [process.execPath, join(modules, 'backlog.md', 'cli.js')];
  return {
    ready: [...backlog, 'task', 'list', '--ready', '--json'],
    countReady: countTasks,
    done: ({ number }) => [...backlog, 'task', 'edit', String(number), '--status', 'Done'],
  };
}

export function taskMasterIn(modules: string): Tool {
  const taskMaster = [process.execPath, join(modules, 'task-master-ai', 'dist', 'task-master.js')];
  return {
    ready: [...taskMaster, 'list', '--ready', '--format', 'json'],
    countReady: countTasks,
    done: ({ number }) => [...taskMaster, 'set-status', String(number), 'done'],
    env: { TASKMASTER_SKIP_AUTO_UPDATE: '1', DO_NOT_TRACK: '1' },
  };
}

/**
 * Times a tool in a repository that holds `given`. Each `done` finishes the next ready task, and each `ready` must
 * list as many as then are. A command that runs out of time counts as the timeout, and is not run again.
 */
export function timersFor(
  stage: Stage,
  root: string,
  tool: Tool,
  given: Task[],
): Record<'ready' | 'done', () => Promise<number>> {
  const tasks = structuredClone(given);
  const timer = (argv: () => string[], then: (stdout: string) => void): (() => Promise<number>) => {
    let tooSlow = false;
    return async () => {
      if (tooSlow) return TIMEOUT_MS;
      const { ms, stdout, timedOut } = await stage.run(argv(), root, {
        env: tool.env,
        timeoutMs: TIMEOUT_MS,
      });
      tooSlow = timedOut;
      if (!timedOut) then(stdout);
      return Math.min(ms, TIMEOUT_MS);
    };
  };
  const next = (): Task => {
    const [task] = readyOf(tasks);
    ok(task, 'No task is ready.');
    return task;
  };
  return {
    ready: timer(
      () => tool.ready,
      (stdout) => equal(tool.countReady(stdout), readyOf(tasks).length, `${tool.ready.join(' ')} miscounts.`),
    ),
    done: timer(
      () => tool.done(next()),
      () => (next().done = true),
    ),
  };
}

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Project } from '../../src/app/project';
import { fillBoard, idOf } from './board';
import { atMost, type Figure, shown, withDetail } from './figures';
import { junro, type Stage } from './stage';
import type { Task } from './tasks';

/** Cards whose set-up, agent and check only sleep, so that any other time is the scheduler's own. */
export interface Night {
  /** Each comes after its prerequisites. */
  tasks: Task[];
  slots: number;
  seconds: { setup: number; agent: (task: Task) => number; check: number };
  /** Shell commands that follow the agent's sleep, and that come before the check's. */
  shell?: { agent: string; check: string };
  engines?: Record<string, { command: string[]; slots: number }>;
}

/** One set-up, and then the longer of the longest chain and all the work shared evenly. Landing counts as free. */
function idealOf({ tasks, slots, seconds }: Night): number {
  const work = (task: Task): number => seconds.agent(task) + seconds.check;
  const ends = new Map<number, number>();
  for (const task of tasks)
    ends.set(task.number, work(task) + Math.max(0, ...task.after.map((number) => ends.get(number) ?? 0)));
  return seconds.setup + Math.max(...ends.values(), tasks.reduce((sum, task) => sum + work(task), 0) / slots);
}

export function againstIdeal(night: Night, measure: string, ms: number, limit?: number): Figure {
  const ideal = idealOf(night);
  const figure = atMost(measure, ms / 1000 / ideal, limit, '× the ideal');
  return withDetail(figure, `${shown(ms / 1000, 's')} / ${shown(ideal, 's')}`);
}

export async function projectFor(stage: Stage, { tasks, seconds, shell, engines }: Night): Promise<Project> {
  const sleeps = tasks.map((task) => `${idOf(task)}) sleep ${seconds.agent(task)};;`).join(' ');
  const script = (...lines: (string | undefined)[]): string => lines.filter(Boolean).join('\n');
  const agent = script(
    'cat >/dev/null',
    `case $JUNRO_CARD in ${sleeps} esac`,
    shell?.agent,
    'date >$JUNRO_CARD.txt',
    'echo Finished.',
  );
  const config = {
    setup: `sleep ${seconds.setup}`,
    checks: { test: script(shell?.check, `sleep ${seconds.check}`) },
    agents: { bench: { command: ['sh', '-c', agent] } },
    engines,
  };
  return fillBoard(await stage.repository({ '.junro/config.json': JSON.stringify(config) }), tasks);
}

export const runAll = ({ tasks, slots }: Night): string[] =>
  junro('run', '--auto', '--agent', 'bench', '--parallel', `${slots}`, '--max-runs', `${tasks.length + 1}`);

/** What a person might write instead of Junro: a worktree for each card, and one checked merge at a time. */
export async function plainScript(stage: Stage, night: Night): Promise<Figure> {
  const { tasks, slots, seconds } = night;
  const root = await stage.repository();
  const git = (folder: string, ...args: string[]): Promise<unknown> => stage.run(['git', ...args], folder);
  let [adding, merging]: Promise<unknown>[] = [];
  const perform = async (task: Task): Promise<void> => {
    const [branch, folder] = [idOf(task), join(root, '..', idOf(task))];
    await (adding = Promise.resolve(adding).then(() => git(root, 'worktree', 'add', '-b', branch, folder)));
    await sleep((seconds.setup + seconds.agent(task)) * 1000);
    await git(folder, 'commit', '--allow-empty', '--message', branch);
    await (merging = Promise.resolve(merging).then(async () => {
      await git(root, 'merge', '--no-edit', branch);
      await sleep(seconds.check * 1000);
    }));
  };
  const start = performance.now();
  const merged = new Set<number>();
  const running = new Map<number, Promise<unknown>>();
  while (merged.size < tasks.length) {
    for (const task of tasks) {
      const { number, after } = task;
      const isReady = !merged.has(number) && !running.has(number) && after.every((each) => merged.has(each));
      const finish = (): boolean => merged.add(number) && running.delete(number);
      if (isReady && running.size < slots) running.set(number, perform(task).then(finish));
    }
    await Promise.race(running.values());
  }
  return againstIdeal(night, 'The same by a plain script', performance.now() - start);
}

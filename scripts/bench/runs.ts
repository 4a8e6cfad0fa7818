import { deepEqual } from 'node:assert/strict';
import { watch } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Project } from '../../src/app/project';
import { AGENT, projectWithAgent } from './agent-project';
import { idOf } from './board';
import { atMost, type Figure, shown, withDetail } from './figures';
import { junro, type Stage } from './stage';
import { type Task, tasksOf } from './tasks';
import { median } from './timing';

const SLOTS = 4;
const AGENT_SECONDS = 5;
/** Each card's prerequisites: one card, four that it releases, four more, two that join them, and a last one. */
const GRAPH = [[], [1], [1], [1], [1], [2], [2, 3], [4], [4, 5], [6, 7], [8, 9], [10, 11]];

const RUN_ALL = junro('run', '--auto', '--agent', AGENT, '--parallel', String(SLOTS));
const toDo = (tasks: Task[]): Task[] => tasks.map((task) => ({ ...task, done: false }));

export async function measureRuns(stage: Stage): Promise<Figure[]> {
  return [
    await handOver(stage),
    await schedule(stage),
    await memory(stage, 'Peak memory of a runner', 4, 0),
    await memory(stage, 'The same, when its agent prints 500 MB', 1, 500),
    await memory(stage, 'The same, on a board of 1,000 cards', 1000, 0),
  ];
}

export async function requireAllDone({ store }: Project): Promise<void> {
  const { cards } = await store.read();
  deepEqual(
    cards.filter(({ status }) => status !== 'done').map(({ id, runs }) => ({ id, ...runs.at(-1) })),
    [],
  );
}

/** From git moving `junro/landed`, to the process of the next card's agent beginning. */
async function handOver(stage: Stage): Promise<Figure> {
  const tasks = toDo(tasksOf(16, 'chain'));
  const project = await projectWithAgent(stage, tasks, {});
  const refs = join(project.root, '.git', 'refs', 'heads', 'junro');
  await mkdir(refs, { recursive: true });
  const landings: number[] = [];
  const watcher = watch(refs, (_, name) => name === 'landed' && landings.push(Date.now()));
  await stage.run(RUN_ALL, project.root).finally(() => watcher.close());
  await requireAllDone(project);
  const { cards } = await project.store.read();
  const waits = [];
  for (const [index, task] of tasks.slice(1).entries()) {
    const { stdout } = await stage.run(['git', 'show', `junro/landed:${idOf(task)}.txt`], project.root);
    // The ref may be touched again while the next card is prepared: only a move before the run's end is its landing.
    const ended = cards[index]?.runs.at(-1)?.endedAt ?? NaN;
    waits.push(Number(stdout) - (landings.findLast((at) => at <= ended) ?? NaN));
  }
  return atMost("From a card landing to its dependent's agent starting", median(waits), 500, 'ms');
}

async function schedule(stage: Stage): Promise<Figure> {
  const tasks = toDo(tasksOf(GRAPH.length)).map((task, index) => ({ ...task, after: GRAPH[index] ?? [] }));
  const project = await projectWithAgent(stage, tasks, { seconds: AGENT_SECONDS });
  const { ms } = await stage.run(RUN_ALL, project.root);
  await requireAllDone(project);
  // No level of the graph is wider than the slots, so the best schedule is its longest chain.
  const depthOf = (number: number): number => 1 + Math.max(0, ...(GRAPH[number - 1] ?? []).map(depthOf));
  const best = depthOf(GRAPH.length) * AGENT_SECONDS;
  const measure = `${GRAPH.length} cards of ${AGENT_SECONDS} s in ${SLOTS} slots`;
  return withDetail(atMost(measure, ms / 1000 / best, 1.15, '× the best'), `${shown(ms, 'ms')} / ${best} s`);
}

/** The board's last four cards are run. */
async function memory(stage: Stage, measure: string, cards: number, megabytes: number): Promise<Figure> {
  const tasks = tasksOf(cards).map((task) => ({ ...task, done: task.number <= cards - 4 }));
  const project = await projectWithAgent(stage, tasks, { megabytes });
  const peak = await stage.peakMemory('runner.js', RUN_ALL, project.root);
  await requireAllDone(project);
  return atMost(measure, peak, cards > 100 ? undefined : 80, 'MB');
}

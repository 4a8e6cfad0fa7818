import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { projectWithAgent } from './agent-project';
import { fillBoard } from './board';
import { atMost, type Figure, shown, withDetail } from './figures';
import { requireAllDone } from './runs';
import { junro, type Stage } from './stage';
import { tasksOf } from './tasks';

const [CARDS, SLOTS] = [12, 6];
const SECONDS = { setup: 2, agent: 2, check: 5 };
/** One set-up, and then two waves of an agent and a check. */
const IDEAL = SECONDS.setup + (CARDS / SLOTS) * (SECONDS.agent + SECONDS.check);

const runAll = (slots: number): string[] =>
  junro('run', '--auto', '--agent', 'bench', '--parallel', String(slots));
const independent = (count: number, done = 0): ReturnType<typeof tasksOf> =>
  tasksOf(done + count).map((task) => ({ ...task, after: [], done: task.number <= done }));

export async function measureLanding(stage: Stage): Promise<Figure[]> {
  const againstIdeal = (measure: string, ms: number, limit?: number): Figure =>
    withDetail(
      atMost(measure, ms / 1000 / IDEAL, limit, '× the ideal'),
      `${shown(ms / 1000, 's')} / ${IDEAL} s`,
    );
  const figures = [
    againstIdeal(`${CARDS} cards on ${SLOTS} slots`, await sideBySide(stage), 2),
    againstIdeal('The same by a plain script', await plainScript(stage)),
  ];
  const short = await withHistory(stage, 100);
  for (const [finished, limit] of [
    [1000, 1.3],
    [10_000, 2],
  ] as const) {
    const ms = await withHistory(stage, finished);
    const figure = atMost(
      `Ten instant cards after ${shown(finished)} finished`,
      ms / short,
      limit,
      '× after 100',
    );
    figures.push(withDetail(figure, `${shown(ms / 1000, 's')} / ${shown(short / 1000, 's')}`));
  }
  return figures;
}

async function sideBySide(stage: Stage): Promise<number> {
  const command = [
    'sh',
    '-c',
    `cat >/dev/null; sleep ${SECONDS.agent}; date >$JUNRO_CARD.txt; echo Finished.`,
  ];
  const config = {
    setup: `sleep ${SECONDS.setup}`,
    checks: { test: `sleep ${SECONDS.check}` },
    agents: { bench: { command } },
  };
  const root = await stage.repository({ '.junro/config.json': JSON.stringify(config) });
  const project = await fillBoard(root, independent(CARDS));
  const { ms } = await stage.run(runAll(SLOTS), root);
  await requireAllDone(project);
  return ms;
}

/** What a person might write instead of Junro: a worktree for each card, and one checked merge at a time. */
async function plainScript(stage: Stage): Promise<number> {
  const root = await stage.repository();
  const git = (folder: string, ...args: string[]): Promise<unknown> => stage.run(['git', ...args], folder);
  const waiting = Array.from({ length: CARDS }, (_, index) => `card-${index}`);
  let [adding, merging]: Promise<unknown>[] = [];
  const slot = async (): Promise<void> => {
    for (let card = waiting.shift(); card; card = waiting.shift()) {
      const [branch, folder] = [card, join(root, '..', card)];
      await (adding = Promise.resolve(adding).then(() => git(root, 'worktree', 'add', '-b', branch, folder)));
      await sleep((SECONDS.setup + SECONDS.agent) * 1000);
      await git(folder, 'commit', '--allow-empty', '--message', branch);
      await (merging = Promise.resolve(merging).then(async () => {
        await git(root, 'merge', '--no-edit', branch);
        await sleep(SECONDS.check * 1000);
      }));
    }
  };
  const start = performance.now();
  await Promise.all(Array.from({ length: SLOTS }, slot));
  return performance.now() - start;
}

async function withHistory(stage: Stage, finished: number): Promise<number> {
  const project = await projectWithAgent(stage, independent(10, finished), {});
  const { ms } = await stage.run(runAll(3), project.root);
  await requireAllDone(project);
  return ms;
}

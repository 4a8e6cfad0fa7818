import { projectWithAgent } from './agent-project';
import { atMost, type Figure, shown, withDetail } from './figures';
import { requireAllDone } from './runs';
import { junro, type Stage } from './stage';
import { tasksOf } from './tasks';

const CARDS = 10;
const ROUNDS = 3;
const LIMITS = [
  [1000, 1.3],
  [10_000, 2],
] as const;

interface Cost {
  seconds: number;
  megabytes: number;
}

export async function measureHistory(stage: Stage): Promise<Figure[]> {
  const costs = new Map<number, Cost[]>([100, ...LIMITS.map(([finished]) => finished)].map((n) => [n, []]));
  // The boards take turns, so that a slow minute of the machine's falls on all of them.
  for (let round = 0; round < ROUNDS; round++)
    for (const [finished, all] of costs) all.push(await costAfter(stage, finished));
  const least = (finished: number, key: keyof Cost): number =>
    Math.min(...(costs.get(finished) ?? []).map((cost) => cost[key]));
  return LIMITS.flatMap(([finished, limit]) =>
    (
      [
        ['seconds', 'time', 's'],
        ['megabytes', 'memory', 'MB'],
      ] as const
    ).map(([key, what, unit]) => {
      const [long, short] = [least(finished, key), least(100, key)];
      const measure = `Ten instant cards after ${shown(finished)} finished: ${what}`;
      return withDetail(
        atMost(measure, long / short, limit, '× after 100'),
        `${shown(long, unit)} / ${shown(short, unit)}`,
      );
    }),
  );
}

async function costAfter(stage: Stage, finished: number): Promise<Cost> {
  const tasks = tasksOf(finished + CARDS).map((task) => ({
    ...task,
    after: [],
    done: task.number <= finished,
  }));
  const project = await projectWithAgent(stage, tasks, {});
  const start = performance.now();
  const argv = junro('run', '--auto', '--agent', 'bench', '--parallel', '3');
  const megabytes = await stage.peakMemory('runner.js', argv, project.root);
  const seconds = (performance.now() - start) / 1000;
  await requireAllDone(project);
  return { seconds, megabytes };
}

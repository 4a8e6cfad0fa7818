import { atMost, type Figure } from './figures';
import { againstIdeal, type Night, plainScript, projectFor, runAll } from './night';
import { requireAllDone } from './runs';
import type { Stage } from './stage';
import { peakSummedMemory } from './summed-memory';
import { tasksOf } from './tasks';

const INDEPENDENT: Night = {
  tasks: tasksOf(12).map((task) => ({ ...task, after: [], done: false })),
  slots: 6,
  seconds: { setup: 2, agent: () => 2, check: 5 },
};

/** Every 20 cards are chains of 8, 5, 3 and 2, and two single cards. These are the first of each. */
const CHAIN_STARTS = [1, 9, 14, 17, 19, 0];
const CHAINS: Night = {
  tasks: tasksOf(200, 'chain').map((task) => ({
    ...task,
    after: CHAIN_STARTS.includes(task.number % 20) ? [] : task.after,
    done: false,
  })),
  slots: 16,
  seconds: { setup: 2, agent: ({ number }) => 6 + (number % 7), check: 1 },
};

export const measureLanding = (stage: Stage): Promise<Figure[]> => besidePlainScript(stage, INDEPENDENT, 2);
export const measureWide = (stage: Stage): Promise<Figure[]> => besidePlainScript(stage, CHAINS, 1.5, 1000);

/** The two run at the same time, since the script mostly sleeps. */
async function besidePlainScript(
  stage: Stage,
  night: Night,
  limit: number,
  megabytes?: number,
): Promise<Figure[]> {
  const project = await projectFor(stage, night);
  const run = stage.run(runAll(night), project.root);
  const [{ ms }, plain, peak] = await Promise.all([
    run,
    plainScript(stage, night),
    megabytes && process.platform === 'linux' ? peakSummedMemory(project.root, run) : undefined,
  ]);
  await requireAllDone(project);
  const figures = [
    againstIdeal(night, `${night.tasks.length} cards on ${night.slots} slots`, ms, limit),
    plain,
  ];
  const measure = "Peak memory of all Junro's processes";
  if (megabytes)
    figures.push(peak ? atMost(measure, peak, megabytes, 'MB') : { measure, result: 'Linux only' });
  return figures;
}

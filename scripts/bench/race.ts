// Times Junro and its peers on the same graphs, and prints the figures as JSON. peers.ts starts it.
import { fillBoard } from './board';
import { atLeast, type Figure, shown, withDetail } from './figures';
import { backlogFiles, taskMasterFiles } from './peer-files';
import { Stage } from './stage';
import { tasksOf } from './tasks';
import { interleaved } from './timing';
import { backlogIn, JUNRO, taskMasterIn, TIMEOUT_MS, timersFor } from './tools';

const CASES = [
  { cards: 100, rounds: 3 },
  { cards: 1000, rounds: 5, timesFaster: 10 },
  { cards: 10_000, rounds: 1, timesFaster: 25 },
];

const duration = (ms: number): string => `${ms >= TIMEOUT_MS ? 'over ' : ''}${shown(ms, 'ms')}`;

async function race(stage: Stage, modules: string): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const { cards, rounds, timesFaster } of CASES) {
    const tasks = tasksOf(cards);
    const { root } = await fillBoard(await stage.repository(), tasks);
    const junro = timersFor(stage, root, JUNRO, tasks);
    const backlog = timersFor(stage, await stage.repository(backlogFiles(tasks)), backlogIn(modules), tasks);
    const master = timersFor(
      stage,
      await stage.repository(taskMasterFiles(tasks)),
      taskMasterIn(modules),
      tasks,
    );
    // `ready` comes second, where its answer shows that each `done` took effect.
    for (const verb of ['done', 'ready'] as const) {
      const ms = await interleaved(rounds, {
        junro: junro[verb],
        backlog: backlog[verb],
        master: master[verb],
      });
      const lead = Math.min(ms.backlog, ms.master) / ms.junro;
      const figure = atLeast(
        `${verb}, ${shown(cards)} cards, against the faster peer`,
        lead,
        timesFaster,
        '×',
      );
      const times = `Junro ${duration(ms.junro)}, Backlog.md ${duration(ms.backlog)}, Task Master ${duration(ms.master)}`;
      figures.push(withDetail(figure, times));
    }
  }
  return figures;
}

void Stage.use((stage) => race(stage, process.argv[2] ?? '')).then((figures) =>
  console.log(JSON.stringify(figures)),
);

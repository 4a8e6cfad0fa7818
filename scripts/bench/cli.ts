import { equal } from 'node:assert/strict';
import { stat } from 'node:fs/promises';
import { fillBoard } from './board';
import { atMost, type Figure, shown, withDetail } from './figures';
import { TASK_MASTER_FILE, taskMasterFiles } from './peer-files';
import { junro, type Stage } from './stage';
import { type Shape, tasksOf } from './tasks';
import { JUNRO, timersFor } from './tools';
import { interleaved } from './timing';

const ROUNDS = 21;

interface Case {
  cards: number;
  shape: Shape;
  /** For `ready`, as a multiple of `node -e 0`. */
  timesNode?: number;
  megabytes?: number;
}

const CASES: Case[] = [
  { cards: 100, shape: 'plans' },
  { cards: 1000, shape: 'plans', timesNode: 2.5 },
  { cards: 10_000, shape: 'plans', timesNode: 6, megabytes: 150 },
  { cards: 10_000, shape: 'chain' },
  { cards: 10_000, shape: 'dense' },
];
const SHAPE_NAMES: Record<Shape, string> = {
  plans: '',
  chain: ' in one chain',
  dense: ', 20 prerequisites each',
};

export async function measureCli(stage: Stage): Promise<Figure[]> {
  const figures = [];
  for (const each of CASES) figures.push(...(await readyAndDone(stage, each)));
  for (const { cards, shape } of CASES.slice(1)) figures.push(await importing(stage, cards, shape));
  return figures;
}

async function readyAndDone(stage: Stage, { cards, shape, timesNode, megabytes }: Case): Promise<Figure[]> {
  const tasks = tasksOf(cards, shape);
  const root = await stage.repository();
  const { file } = (await fillBoard(root, tasks)).store;
  const { ready, done } = timersFor(stage, root, JUNRO, tasks);
  const node = async (): Promise<number> => (await stage.run([process.execPath, '-e', '0'], root)).ms;
  const ms = await interleaved(ROUNDS, { node, ready, done });
  const memory = await stage.peakMemory('cli.js', junro('ready', '--json'), root);
  const board = `${shown(cards)} cards${SHAPE_NAMES[shape]}`;
  const timed = (measure: string, value: number, limit?: number): Figure =>
    withDetail(
      atMost(measure, value / ms.node, limit, '× node'),
      `${shown(value)} / ${shown(ms.node, 'ms')}`,
    );
  return [
    timed(`ready --json, ${board}`, ms.ready, timesNode),
    timed(`done, ${board}`, ms.done),
    withDetail(
      atMost(`Peak memory of ready, ${board}`, memory, megabytes, 'MB'),
      `board of ${shown((await stat(file)).size / 1e6, 'MB')}`,
    ),
  ];
}

async function importing(stage: Stage, count: number, shape: Shape): Promise<Figure> {
  const files = taskMasterFiles(tasksOf(count, shape));
  const { ms } = await interleaved(3, {
    async ms() {
      const done = await stage.run(
        junro('import', TASK_MASTER_FILE, '--json'),
        await stage.repository(files),
      );
      equal((JSON.parse(done.stdout) as { cards: unknown[] }).cards.length, count);
      return done.ms;
    },
  });
  return atMost(`import, ${shown(count)} tasks${SHAPE_NAMES[shape]}`, ms, undefined, 'ms');
}

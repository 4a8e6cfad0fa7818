import { createHash } from 'node:crypto';
import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Project } from '../../src/app/project';
import { grouped } from '../../src/core/board/groups';
import { liveRuns } from '../../src/core/run/lifecycle';
import { listWorktrees } from '../../src/git/worktrees';
import { sendSignal } from '../../src/process/tree';
import { fillBoard, idOf } from './board';
import { atLeast, atMost, type Figure, shown, withDetail } from './figures';
import { processesOf } from './processes';
import { junro, type Stage } from './stage';
import { type Task, tasksOf } from './tasks';

const CARDS = Number(process.env.SOAK_CARDS ?? 100);
const SEED = process.env.SOAK_SEED ?? '1';
const SAMPLE_MS = 200;
const MOST_MS_PER_CARD = 15_000;
const WAKER_KILLED_EVERY = 30;
const MOST_GROWTH = 1.25;

/** soak-agent.cjs brings on these, except a stage's name: there this process kills the card's runner. */
const FAULTS = ['overloaded', 'killed agent', 'killed runner', 'check', 'review', 'land'];
const NEED_THE_PERSON = ['question', 'always killed'];

function faultOf({ number }: Task): string | undefined {
  const dice = createHash('sha1').update(`${SEED} ${number}`).digest().readUInt16BE();
  const step = number % 10;
  // Nothing waits for a plan's last step, and its two opening steps run side by side.
  if (step === 0) return NEED_THE_PERSON[(number / 10 - 1) % 3];
  return step <= 2 ? 'shared file' : FAULTS[dice % (FAULTS.length * 2)];
}

interface Sample {
  /** The share of the cards that had finished. */
  progress: number;
  kind: 'runner' | 'follower' | 'waker';
  pid: number;
  memory: number;
}

/** A whole night with resets that are seconds away, left alone while things go wrong. */
export async function measureSoak(stage: Stage): Promise<Figure[]> {
  const tasks = tasksOf(CARDS).map((task) => ({ ...task, done: false }));
  const faults = new Map(tasks.map((task) => [idOf(task), faultOf(task)]));
  const folder = join(stage.folder, 'soak');
  const log = join(folder, 'struck.log');
  await mkdir(folder);
  await writeFile(log, '');
  await writeFile(join(folder, 'faults.json'), JSON.stringify(Object.fromEntries(faults)));
  const program = (name: string): string[] => [
    process.execPath,
    join(__dirname, 'soak-agent.cjs'),
    folder,
    name,
  ];
  const config = {
    checks: {
      test: {
        run: program('check')
          .map((word) => `"${word}"`)
          .join(' '),
        retries: 1,
      },
    },
    agents: { usual: { command: program('usual') }, spare: { command: program('spare') } },
    reviewer: 'usual',
  };
  const project = await fillBoard(
    await stage.repository({ '.junro/config.json': JSON.stringify(config) }),
    tasks,
  );

  const flags = [
    '--agent',
    'usual',
    '--wait-for-limits',
    '--fallback',
    'spare',
    '--max-runs',
    `${CARDS * 2}`,
  ];
  const night = stage.run(junro('run', '--auto', ...flags), project.root, {
    timeoutMs: CARDS * MOST_MS_PER_CARD,
  });
  const samples = await watch(stage, project, new Map(faults), log, night);
  const { ms } = await night;
  const left = await processesOf(stage.folder);
  await stage.run(junro('stop'), project.root);

  const { done, attention } = grouped(await project.store.read());
  const expected = attention.filter(({ card }) => NEED_THE_PERSON.includes(faults.get(card.id) ?? ''));
  const landed = await stage.run(
    ['git', 'log', '--format=%(trailers:key=Junro-Card,valueonly)', 'junro/landed'],
    project.root,
  );
  const landings = landed.stdout.split('\n');
  const landedOnce = done.filter(({ card }) => landings.filter((id) => id === card.id).length === 1);
  const handOffs = attention.filter((each) => !expected.includes(each));
  const kept = new Set([basename(project.root), ...attention.map(({ card }) => `junro-${card.id}`)]);
  const worktrees = (await listWorktrees(project.root)).filter(({ folder }) => !kept.has(basename(folder)));
  const none = (measure: string, names: string[]): Figure => {
    const figure = atMost(measure, names.length, 0, '');
    return names.length > 0 ? withDetail(figure, names.join(', ')) : figure;
  };
  return [
    { measure: `A night of ${CARDS} cards`, result: shown(ms / 1000, 's') },
    { measure: 'Faults that struck', result: tally(await readFile(log, 'utf8')) },
    withDetail(
      atLeast(
        'Cards that landed once, or name what they need',
        landedOnce.length + expected.length,
        CARDS,
        '',
      ),
      `${landedOnce.length} + ${expected.length}`,
    ),
    none(
      'Hand-offs',
      handOffs.map(({ card }) => `${card.id}: ${card.runs.at(-1)?.cause?.kind}`),
    ),
    none(
      'Leftover processes',
      left.map(({ argv }) => argv.join(' ')),
    ),
    none(
      'Leftover worktrees',
      worktrees.map(({ folder }) => basename(folder)),
    ),
    ...(['runner', 'follower', 'waker'] as const).map((kind) => growthOf(kind, samples)),
  ];
}

/** Samples memory until the night ends, and kills the runners and wakers that are due. */
async function watch(
  stage: Stage,
  { store, root }: Project,
  due: Map<string, string | undefined>,
  log: string,
  night: Promise<unknown>,
): Promise<Sample[]> {
  const ended = Promise.allSettled([night]);
  const samples: Sample[] = [];
  const kill = (pid: number, fault: string): Promise<void> => {
    sendSignal(pid, 'SIGKILL');
    return appendFile(log, `${fault}\n`);
  };
  let wakerDue = WAKER_KILLED_EVERY / 3;
  do {
    const board = await store.read();
    const finished = board.cards.filter(({ status }) => status === 'done' || status === 'attention').length;
    for (const { card, run } of liveRuns(board))
      if (run.holder?.runner && due.get(card.id) === run.stage && due.delete(card.id))
        await kill(run.holder.pid, 'killed runner');
    if (board.autopilot?.on && board.autopilot.waker && finished >= wakerDue) {
      wakerDue += WAKER_KILLED_EVERY;
      await kill(board.autopilot.waker.pid, 'killed waker');
    }
    for (const { pid, argv, peak } of await processesOf(stage.folder)) {
      const script = argv
        .map((word) => basename(word))
        .find((name) => name === 'cli.js' || name === 'runner.js');
      const kind = script === 'cli.js' ? 'follower' : argv.at(-1) === root ? 'waker' : 'runner';
      if (script) samples.push({ progress: finished / CARDS, kind, pid, memory: peak });
    }
  } while (!(await Promise.race([ended, sleep(SAMPLE_MS)])));
  return samples;
}

/** The median peak of the processes in the night's last quarter, against that in its first. */
function growthOf(kind: Sample['kind'], samples: Sample[]): Figure {
  const [early = NaN, late = NaN] = [0, 0.75].map((from) => {
    const within = samples.filter(
      (each) => each.kind === kind && each.progress >= from && each.progress <= from + 0.25,
    );
    const peaks = [...new Map(within.map(({ pid, memory }) => [pid, memory])).values()].sort((a, b) => a - b);
    return peaks[Math.floor(peaks.length / 2)];
  });
  const figure = atMost(`Memory of a ${kind}, late against early`, late / early, MOST_GROWTH, '×');
  return withDetail(figure, `${shown(late, 'MB')} / ${shown(early, 'MB')}`);
}

function tally(log: string): string {
  const faults = log.trim().split('\n');
  return [...new Set(faults)]
    .sort()
    .map((fault) => `${fault} ${faults.filter((each) => each === fault).length}`)
    .join(', ');
}

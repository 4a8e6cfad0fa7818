import { ok } from 'node:assert/strict';
import { readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PROJECT_ROOT, runQuietly } from '../programs';
import { fillBoard } from './board';
import { atLeast, atMost, type Figure, shown, withDetail } from './figures';
import { requireAllDone } from './runs';
import { junro, type Stage } from './stage';
import { tasksOf } from './tasks';
import { millisecondsOf } from './timing';

const CARDS = 4;
const INSTALL = ['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];

/** It fails unless the installed files are as npm left them, and then spoils them for whoever comes next. */
const USE_AND_SPOIL = `const fs = require('node:fs');
require('zod').string();
require('node:assert').equal(fs.existsSync('node_modules/left'), false);
fs.writeFileSync(require.resolve('zod'), 'throw new Error("Spoilt")');
fs.writeFileSync('node_modules/left', '');
`;

/** Cards run one after another on this project's own dependencies, which npm installs from a warm cache. */
export async function measureSetup(stage: Stage): Promise<Figure[]> {
  const files: Record<string, string> = { '.gitignore': 'node_modules\n', 'use.cjs': USE_AND_SPOIL };
  for (const name of ['package.json', 'package-lock.json'])
    files[name] = await readFile(join(PROJECT_ROOT, name), 'utf8');
  const plainRoot = await stage.repository(files);
  const { install, megabytes } = await warmCache(plainRoot);
  const plain = await millisecondsOf(() => plainScript(stage, plainRoot, install));

  const installs = join(stage.folder, 'installs');
  const command = ['sh', '-c', 'cat >/dev/null; node use.cjs && date >$JUNRO_CARD.txt && echo Finished.'];
  const config = {
    setup: `${install} && echo >>'${installs}'`,
    checks: { test: 'node use.cjs' },
    agents: { bench: { command } },
  };
  const root = await stage.repository({ ...files, '.junro/config.json': JSON.stringify(config) });
  const project = await fillBoard(
    root,
    tasksOf(CARDS).map((task) => ({ ...task, after: [], done: false })),
  );
  const stopWatching = watchSize(dirname(root));
  const { ms } = await stage.run(junro('run', '--auto', '--agent', 'bench', '--parallel', '1'), root);
  const peak = await stopWatching();
  await requireAllDone(project);
  const { cards } = await project.store.read();
  ok(
    cards.every(({ runs }) => runs.length === 1 && runs[0]?.attempt === 1),
    'A card met what another had left.',
  );
  const copies = (measure: string, size: number): Figure =>
    withDetail(atMost(measure, size / megabytes, undefined, '× node_modules'), shown(size, 'MB'));
  return [
    atLeast('The size of node_modules', megabytes, 300, 'MB'),
    atMost(`Runs of npm ci for ${CARDS} cards`, (await readFile(installs, 'utf8')).length, 1, ''),
    withDetail(
      atMost(`${CARDS} cards, against npm ci in each worktree`, ms / plain, 1, '×'),
      `${shown(ms / 1000, 's')} / ${shown(plain / 1000, 's')}`,
    ),
    copies('Disk at the peak', peak),
    copies('Disk afterwards', await megabytesIn(dirname(root))),
  ];
}

/** Installs once with the user's own npm settings. Returns a command that installs the same with no network. */
async function warmCache(root: string): Promise<{ install: string; megabytes: number }> {
  const setting = async (name: string): Promise<string> =>
    `--${name}='${(await runQuietly('npm', ['config', 'get', name])).stdout.trim()}'`;
  await runQuietly('npm', [...INSTALL, '--prefer-offline', '--prefix', root]);
  const megabytes = await megabytesIn(join(root, 'node_modules'));
  await rm(join(root, 'node_modules'), { recursive: true });
  const offline = ['--offline', await setting('cache'), await setting('registry')];
  return { install: ['npm', ...INSTALL, ...offline].join(' '), megabytes };
}

/** It installs once for each card, and has no clean folder for the checks. */
async function plainScript(stage: Stage, root: string, install: string): Promise<void> {
  const script = `set -e; git worktree add --quiet -b $0 ../$0
    (cd ../$0; ${install}; node use.cjs; date >$0.txt; git add --all; git commit --quiet --message $0)
    git merge --quiet $0; git worktree remove ../$0`;
  for (let card = 1; card <= CARDS; card++) await stage.run(['sh', '-c', script, `plain-${card}`], root);
}

/** A file that goes while it is being counted makes `du` fail, but the total is printed all the same. */
async function megabytesIn(folder: string): Promise<number> {
  const { stdout } = await runQuietly('sh', ['-c', 'du -sk "$0" 2>/dev/null; true', folder]);
  return (parseInt(stdout) * 1024) / 1e6;
}

/** Samples a folder's size. The result stops that, and gives the largest size. */
function watchSize(folder: string): () => Promise<number> {
  const samples: Promise<number>[] = [];
  const timer = setInterval(() => samples.push(megabytesIn(folder)), 2000).unref();
  return async () => {
    clearInterval(timer);
    return Math.max(...(await Promise.all(samples)));
  };
}

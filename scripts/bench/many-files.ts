import { access, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fillBoard, idOf } from './board';
import { atMost, type Figure, shown, withDetail } from './figures';
import { requireAllDone } from './runs';
import { junro, type Stage } from './stage';
import { tasksOf } from './tasks';
import { median } from './timing';

const [FILES, FILES_IN_A_FOLDER] = [100_000, 20];
const LATER_CARDS = 3;
const SYNC = '/bin/sync';

/**
 * Removing files takes several times as long once they have reached the disk, as they have after any real agent's work.
 * So this agent flushes them, and notes how long that took.
 */
const AGENT = `const [fs, [name, note]] = [require('node:fs'), process.argv.slice(2)];
const start = performance.now();
fs.writeFileSync(name + '.txt', name);
require('node:child_process').execFileSync('${SYNC}');
fs.writeFileSync(note, String(performance.now() - start));
console.log('Finished.');`;

/** What git needs for one card. `$0` is the card's name, and `$1` the agent. */
const PLAIN_SCRIPT = `set -e
git worktree add --quiet -b $0 ../$0
(cd ../$0 && JUNRO_CARD=$0 sh -c "$1" </dev/null)
git -C ../$0 add --all
git -C ../$0 commit --quiet --message $0
git merge --quiet $0
git worktree remove ../$0`;

/** Junro and the script take turns in one repository. Each is timed until it has exited, less the agent's time. */
export async function measureManyFiles(stage: Stage): Promise<Figure[]> {
  const [script, note] = [join(stage.folder, 'flush.cjs'), join(stage.folder, 'flush-ms')];
  await writeFile(script, AGENT);
  const agent = `cat >/dev/null; "${process.execPath}" "${script}" $JUNRO_CARD "${note}"`;
  const config = { checks: { test: 'true' }, agents: { bench: { command: ['sh', '-c', agent] } } };
  const root = await repositoryOf(stage, FILES, config);
  const ownTime = async (argv: string[]): Promise<number> => {
    await stage.run([SYNC], root);
    return (await stage.run(argv, root)).ms - Number(await readFile(note, 'utf8'));
  };
  const [ours, gits]: [number[], number[]] = [[], []];
  for (const task of tasksOf(1 + LATER_CARDS)) {
    gits.push(await ownTime(['sh', '-c', PLAIN_SCRIPT, `plain-${task.number}`, agent]));
    const project = await fillBoard(root, [{ ...task, after: [], done: false }]);
    ours.push(await ownTime(junro('run', '--auto', '--apply', '--agent', 'bench')));
    await requireAllDone(project);
    await access(join(root, `${idOf(task)}.txt`));
  }
  const seconds = (times: number[]): string => `${times.map((ms) => shown(ms / 1000)).join(', ')} s`;
  const againstGit = (measure: string, times: number[]): Figure =>
    withDetail(atMost(measure, median(times) / median(gits), 1.5, "× git's"), seconds(times));
  return [
    withDetail(
      atMost(`A plain git script in ${shown(FILES)} files`, median(gits) / 1000, undefined, 's'),
      seconds(gits),
    ),
    againstGit('The first card, which also makes the check folder', ours.slice(0, 1)),
    againstGit('A later card', ours.slice(1)),
  ];
}

/** A repository whose one commit holds `count` source files of about 1 kB, and `config` as Junro's configuration. */
async function repositoryOf(stage: Stage, count: number, config: object): Promise<string> {
  const entry = (path: string, text: string): string =>
    `M 100644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
  const sources = Array.from({ length: count }, (_, file) => {
    const folder = Math.floor(file / FILES_IN_A_FOLDER);
    const text = Array.from(
      { length: 30 },
      (_, line) => `export const value${line} = ${file * 30 + line};\n`,
    );
    return entry(`packages/part-${Math.floor(folder / 50)}/module-${folder}/file-${file}.ts`, text.join(''));
  });
  const head = 'commit refs/heads/main\ncommitter Junro Sample <sample@example.invalid> now\ndata 5\nStart\n';
  const parent = await mkdtemp(join(stage.folder, 'project-'));
  const [root, stream] = [join(parent, 'shop'), join(parent, 'stream')];
  await writeFile(stream, [head, entry('.junro/config.json', JSON.stringify(config)), ...sources].join(''));
  await stage.run(['git', 'init', root], parent);
  await stage.run(['sh', '-c', 'git fast-import --quiet --date-format=now <../stream'], root);
  await rm(stream);
  await stage.run(['git', 'reset', '--quiet', '--hard'], root);
  return root;
}

import { randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Project } from '../../src/app/project';
import { Cluster } from '../cluster/cluster';
import { cpuTimesIn } from '../cluster/machine';
import { idOf } from './board';
import { atMost, type Figure, shown, withDetail } from './figures';
import { againstIdeal, type Night, projectFor } from './night';
import { requireAllDone } from './runs';
import type { Stage } from './stage';
import { tasksOf } from './tasks';
import { median } from './timing';

const REPOSITORY_BYTES = 2_000_000;
/** Enough for a card's sign-ins, brief and commit. For all the cards, it is less than another copy of the history. */
const CARD_BYTES = 50_000;
const [CARDS, SLOTS, HOSTS, ALONE] = [40, 20, 2, 8];
const ENGINES = {
  ssh: { command: ['ssh', 'node1', 'junro', 'work'], slots: SLOTS },
  srun: { command: ['srun', 'junro', 'work'], slots: SLOTS },
};
type EngineName = keyof typeof ENGINES;

const INSTANT: Night['seconds'] = { setup: 0, agent: () => 0, check: 0 };
/** The same as in the section "wide". Longer sleeps would only make the ratio look better. */
const SLEEPING: Night['seconds'] = { setup: 0, agent: ({ number }) => 6 + (number % 7), check: 1 };

const nightOf = (cards: number, seconds: Night['seconds']): Night => ({
  tasks: tasksOf(cards).map((task) => ({ ...task, after: [], done: false })),
  slots: SLOTS,
  seconds,
  engines: ENGINES,
});

/** Home and the hosts are namespaces of this machine, so they share its cores. */
export async function measureRemote(stage: Stage): Promise<Figure[]> {
  if (process.platform !== 'linux' || process.getuid?.() !== 0)
    return [{ measure: 'Cards on other machines', result: 'Linux only, as root' }];
  const cluster = await Cluster.start({ folder: stage.folder, hosts: HOSTS, slurmCpus: SLOTS / HOSTS });
  try {
    const figures = [];
    for (const engine of ['ssh', 'srun'] as const) {
      const remote = new Remote(stage, cluster, engine);
      const rows = [...(await oneByOne(remote)), ...(await allAtOnce(remote))];
      figures.push(...rows.map((row) => ({ ...row, measure: `${engine}: ${row.measure}` })));
    }
    return figures;
  } finally {
    await cluster.stop();
  }
}

/** Nothing sleeps, so all of a `junro run` is overhead. The first card also brings the history to the host. */
async function oneByOne(remote: Remote): Promise<Figure[]> {
  const night = nightOf(ALONE, INSTANT);
  const project = await remote.project(night);
  const costs = [];
  for (const task of night.tasks) costs.push(await remote.run(project, idOf(task)));
  await requireAllDone(project);
  const [first, ...later] = costs as [Cost, ...Cost[]];
  const overhead = atMost('overhead of a card alone', median(later.map(({ ms }) => ms / 1000)), 2, 's');
  const mostSent = Math.max(...later.map(({ bytes }) => bytes));
  return [
    withDetail(overhead, `the first ${shown(first.ms / 1000, 's')}`),
    withDetail(sent('sent for it', mostSent, CARD_BYTES), `the first ${shown(first.bytes / 1000, 'KB')}`),
  ];
}

/** The hosts start with none of this project's commits. */
async function allAtOnce(remote: Remote): Promise<Figure[]> {
  const night = nightOf(CARDS, SLEEPING);
  const { tasks, seconds } = night;
  const project = await remote.project(night);
  const { ms, bytes, home, hosts } = await remote.run(project, '--auto', '--max-runs', `${CARDS + 1}`);
  await requireAllDone(project);
  const { cards } = await project.store.read();
  const overheads = tasks.map((task) => {
    const runs = cards.find(({ id }) => id === idOf(task))?.runs ?? [];
    const ms = (runs.at(-1)?.endedAt ?? NaN) - (runs[0]?.startedAt ?? NaN);
    return ms / 1000 - seconds.agent(task) - seconds.check;
  });
  // Each host needs the history once, and base64 makes it a third larger.
  const histories = ((remote.engine === 'ssh' ? 1 : HOSTS) * REPOSITORY_BYTES * 4) / 3;
  const cpu = atMost('CPU time for each', (home + hosts) / CARDS, undefined, 's');
  return [
    againstIdeal(night, `${CARDS} cards on ${SLOTS} slots`, ms, 2),
    atMost('overhead of each, with its waits', median(overheads), 2, 's'),
    withDetail(cpu, `${shown(home / CARDS, 's')} at home`),
    sent('sent for all', bytes, histories + CARDS * CARD_BYTES),
  ];
}

const sent = (measure: string, bytes: number, limit: number): Figure =>
  atMost(measure, bytes / 1000, limit / 1000, 'KB');

/** `home` and `hosts` are seconds of CPU time. */
type Cost = Record<'ms' | 'bytes' | 'home' | 'hosts', number>;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

class Remote {
  constructor(
    private readonly stage: Stage,
    private readonly cluster: Cluster,
    readonly engine: EngineName,
  ) {}

  async project(night: Night): Promise<Project> {
    const project = await projectFor(this.stage, night);
    await writeFile(join(project.root, 'photo.bin'), randomBytes(REPOSITORY_BYTES));
    await this.stage.run(['git', 'add', 'photo.bin'], project.root);
    await this.stage.run(['git', 'commit', '--message', 'Add a photo'], project.root);
    return project;
  }

  async run({ root }: Project, ...args: string[]): Promise<Cost> {
    const { home } = this.cluster;
    const command = home.command(['junro', 'run', '--agent', 'bench', '--on', this.engine, ...args], root);
    const before = await this.meters();
    const { ms } = await this.stage.run(command, root, { env: { PATH: '/usr/local/bin' } });
    // The last runner may still be clearing up.
    while ((await home.processes()).some((each) => each.command.includes('runner.js'))) await sleep(50);
    const after = await this.meters();
    const used = (meter: keyof typeof after): number => after[meter] - before[meter];
    return { ms, bytes: used('bytes'), home: used('home'), hosts: used('hosts') };
  }

  private async meters(): Promise<Omit<Cost, 'ms'>> {
    const { home, hosts } = this.cluster;
    const commands = cpuTimesIn(await readFile('/proc/self/stat', 'utf8')).slice(2);
    return {
      bytes: sum(await Promise.all(hosts.map((host) => this.cluster.bytesSentTo(host)))),
      home: sum([await home.cpuSeconds(), ...commands]),
      hosts: sum(await Promise.all(hosts.map((host) => host.cpuSeconds()))),
    };
  }
}

import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { Cluster } from '../../scripts/cluster/cluster';
import { AGENT, eventually, makeRepo } from '../integration/support/repo';

/** The scripted agent and its files are on the hosts only, so nothing passes by running at home. */
const STAGE = '/opt/agent';
/** The engines' own processes. Behind a cut link, those that served a job wait for their own time-outs. */
const DAEMONS = /boot\.sh|slurmscriptd|^(sshd|munged|slurmd|slurmctld|slurmstepd)\b/;

export const ENGINES = ['ssh', 'srun'];

/**
 * A repository at the home of a new cluster with two hosts. The engine `far` is the manual's plain command.
 * Slurm runs one job on each host at a time, and fills node1 first. With ssh, `far` is node1 and `other` is node2.
 */
export async function repoOnCluster(kind, { config = {}, files = {} } = {}) {
  const through = (...command) => ({ command: [...command, 'junro', 'work'], slots: 3 });
  const engines = {
    far: kind === 'ssh' ? through('ssh', 'node1') : through('srun'),
    other: through('ssh', 'node2'),
  };
  const agents = { test: { command: ['node', `${STAGE}/agent.cjs`, STAGE] }, ...config.agents };
  const repo = makeRepo({ config: { engines, ...config, agents }, files, onFinished: () => {} });
  const starting = Cluster.start({ folder: repo.stage, slurmCpus: kind === 'srun' ? 1 : undefined });
  onTestFinished(async () => {
    await starting.then((cluster) => cluster.stop()).finally(() => rmSync(repo.stage, { recursive: true }));
  });
  const cluster = await starting;
  const { home, hosts } = cluster;
  for (const host of hosts) await host.write(`${STAGE}/agent.cjs`, readFileSync(AGENT));

  const leftOn = async (machine) =>
    (await machine.processes()).filter(({ command }) => !DAEMONS.test(command));
  const onHosts = (file, text) => hosts.forEach((host) => writeFileSync(host.path(`${STAGE}/${file}`), text));
  const hostWith = (file) => hosts.filter((host) => existsSync(host.path(`${STAGE}/${file}`)));
  return Object.assign(repo, {
    cluster,
    home,
    hosts,
    commandFor: (args) => home.command(['PATH=/usr/local/bin', 'junro', ...args], repo.root),
    script: (id, does) => onHosts(`${id}.script`, does),
    signal: (name) => onHosts(`${name}.signal`, ''),
    /** The host on which an agent gave this signal. */
    signalled: (name) =>
      eventually(() => {
        expect(hostWith(`${name}.signal`)).not.toEqual([]);
        return hostWith(`${name}.signal`)[0];
      }),
    card: (id) => repo.board().cards.find((card) => card.id === id),
    stored: (id) =>
      repo
        .board()
        .cards.find((card) => card.id === id)
        .runs.at(-1),
    queue: async () => (await home.run('squeue', '--noheader')).split('\n').filter(Boolean),
    ranOn: (id) => hostWith(`${id}.sessions`).map(({ name }) => name),
    /** Waits until these machines run nothing but their servers, and hold no job's folder. */
    idle: (machines = [home, ...hosts]) =>
      eventually(async () => {
        for (const machine of machines) expect(await leftOn(machine)).toEqual([]);
        for (const host of machines.filter((machine) => machine !== home))
          expect(await host.run('find', '/root', '-name', '*job-*')).toBe('');
      }),
  });
}

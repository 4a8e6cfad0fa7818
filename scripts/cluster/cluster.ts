import { cp, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { PROJECT_ROOT, runQuietly } from '../programs';
import { Machine, SYSTEM } from './machine';
import { startSlurm } from './slurm';
import { startSsh } from './ssh';

/** Linked one by one into /usr/local/bin, since any real folder on PATH may also hold a coding agent. */
const PROGRAMS = 'git ssh srun sh bash env cat date rm sleep'.split(' ');
const JUNRO = '#!/bin/sh\nJUNRO_STAY_AWAKE=0 exec /usr/local/bin/node /opt/junro/cli.js "$@"\n';

export interface Layout {
  /** Home alone sees this folder, at the same path. */
  folder: string;
  hosts?: number;
  /** Slurm is started if this says how many jobs each host runs at once. */
  slurmCpus?: number;
}

/** A home and the hosts node1, node2 and so on, on one network that leads nowhere else. Each has the built Junro. */
export class Cluster {
  private constructor(
    readonly home: Machine,
    readonly hosts: Machine[],
  ) {}

  static async start({ folder, hosts: count = 2, slurmCpus }: Layout): Promise<Cluster> {
    const home = await Machine.boot('home', folder);
    const cluster = new Cluster(home, []);
    try {
      while (cluster.hosts.length < count)
        cluster.hosts.push(await Machine.boot(`node${cluster.hosts.length + 1}`));
      await Promise.all([cluster.connect(), ...[home, ...cluster.hosts].map(install)]);
      await startSsh(home, cluster.hosts);
      if (slurmCpus) await startSlurm(home, cluster.hosts, slurmCpus);
      return cluster;
    } catch (error) {
      await cluster.stop();
      throw error;
    }
  }

  /** From now on the host's packets vanish, and neither side is told. */
  async cut(host: Machine): Promise<void> {
    await this.home.run('ip', 'link', 'set', host.name, 'nomaster');
  }

  async reconnect(host: Machine): Promise<void> {
    await this.home.run('ip', 'link', 'set', host.name, 'master', 'switch');
  }

  /** As in a power cut, the host does not get to close its connections. */
  async kill(host: Machine): Promise<void> {
    await this.cut(host);
    await host.powerOff();
  }

  /** All that the host has received so far, with the headers of every packet. */
  async bytesSentTo(host: Machine): Promise<number> {
    return Number(await host.read('/sys/class/net/eth0/statistics/rx_bytes'));
  }

  async stop(): Promise<void> {
    await Promise.all([this.home, ...this.hosts].map((machine) => machine.powerOff()));
  }

  private async connect(): Promise<void> {
    const machines = [this.home, ...this.hosts];
    const addressOf = (machine: Machine): string => `192.0.2.${machines.indexOf(machine) + 1}`;
    // Only the network is entered, so that a pid still means what it does here.
    const ip = (machine: Machine, args: string): Promise<unknown> =>
      runQuietly('nsenter', [`--target=${machine.pid}`, '--net', 'ip', ...args.split(' ')], { env: SYSTEM });
    await ip(this.home, 'link add switch address 02:00:00:00:00:01 up type bridge');
    await ip(this.home, `address add ${addressOf(this.home)}/24 dev switch`);
    for (const host of this.hosts) {
      await ip(
        this.home,
        `link add ${host.name} master switch up type veth peer name eth0 netns ${host.pid}`,
      );
      await ip(host, `address add ${addressOf(host)}/24 dev eth0`);
      await ip(host, 'link set eth0 up');
    }
    const names = machines.map((machine) => `${addressOf(machine)} ${machine.name}\n`).join('');
    for (const machine of machines) await machine.write('/etc/hosts', `127.0.0.1 localhost\n${names}`);
  }
}

async function install(machine: Machine): Promise<void> {
  await cp(join(PROJECT_ROOT, 'dist'), machine.path('/opt/junro'), { recursive: true });
  await machine.write('/usr/local/bin/junro', JUNRO, 0o755);
  for (const name of PROGRAMS) await symlink(`/usr/bin/${name}`, machine.path(`/usr/local/bin/${name}`));
}

import { randomBytes } from 'node:crypto';
import type { Machine } from './machine';

/** Without cgroups, Slurm loses sight of a process that leaves its parent. So only Junro can end those. */
const configOf = (home: Machine, hosts: Machine[], cpus: number): string => `ClusterName=junro
SlurmctldHost=${home.name}
SlurmUser=root
StateSaveLocation=/var/spool/slurmctld
SlurmctldLogFile=/var/log/slurmctld.log
SlurmdLogFile=/var/log/slurmd.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=${hosts.map(({ name }) => name).join(',')} CPUs=${cpus}
PartitionName=all Nodes=ALL Default=YES
`;

/** Starts the controller at home and a node on each host, and waits until every node has run a job. */
export async function startSlurm(home: Machine, hosts: Machine[], cpus: number): Promise<void> {
  const key = randomBytes(128);
  const prepare = async (machine: Machine): Promise<void> => {
    await machine.write('/etc/munge/munge.key', key);
    await machine.write('/etc/slurm/slurm.conf', configOf(home, hosts, cpus));
    await machine.write('/etc/slurm/cgroup.conf', 'CgroupPlugin=cgroup/v1\n');
    await machine.run('munged');
  };
  await Promise.all([home, ...hosts].map(prepare));
  await home.run('slurmctld');
  await Promise.all(hosts.map((host) => host.run('slurmd')));
  await home.run('srun', '--immediate=60', `--nodes=${hosts.length}`, 'true');
}

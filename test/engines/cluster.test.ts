import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { eventually } from '../integration/support/repo';
import { repoOnCluster } from './project';

const outside = () =>
  ['/proc/self/net/route', '/proc/self/mountinfo'].map((file) => readFileSync(file, 'utf8')).join('') +
  readFileSync('/proc/self/net/dev', 'utf8').match(/\S+:/g);

test('the machines share no file and no process, and have no route beyond each other', async () => {
  const before = outside();
  const { root, home, hosts } = await repoOnCluster('ssh');
  await home.run('test', '-d', `${root}/.git`);
  await home.run('ssh', 'node1', 'echo mine >/tmp/note; echo mine >~/note');
  expect(await hosts[0].read('/root/note')).toBe('mine\n');

  const sees = async (machine, path) => machine.run('sh', '-c', `test -e ${path} && echo yes || echo no`);
  for (const host of hosts) {
    expect(await sees(host, root)).toBe('no\n');
    expect(await sees(host, __filename)).toBe('no\n');
    await expect(host.run('test', '-w', '/usr/bin')).rejects.toThrow();
  }
  for (const machine of [home, hosts[1]])
    for (const path of ['/tmp/note', '/root/note']) expect(await sees(machine, path)).toBe('no\n');
  for (const machine of [home, ...hosts]) {
    expect(await machine.run('ip', 'route')).toMatch(/^192\.0\.2\.0\/24 [^\n]*\n$/);
    const servers = (await machine.processes()).filter(({ command }) => command.includes('[listener]'));
    expect(servers).toHaveLength(machine === home ? 0 : 1);
  }
  expect(outside()).toBe(before);
});

test('the cluster ends when its caller is killed', async () => {
  const script = `require('./scripts/cluster/cluster').Cluster.start({ folder: '', slurmCpus: 1 })
    .then(({ home, hosts }) => console.log(JSON.stringify([home, ...hosts].map(({ pid }) => pid))))`;
  const caller = spawn(process.execPath, ['--require', 'tsx/cjs', '--eval', script], {
    cwd: resolve(__dirname, '../..'),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const firsts = JSON.parse(await once(caller.stdout, 'data').then(String));
  const alive = () => firsts.filter((pid) => existsSync(`/proc/${pid}`));
  expect(alive()).toHaveLength(3);

  caller.kill('SIGKILL');
  // The kernel ends every other process of a machine before its first.
  await eventually(() => expect(alive()).toEqual([]));
});

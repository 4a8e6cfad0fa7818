import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import { eventually } from '../integration/support/repo';
import { ENGINES, repoOnCluster } from './project';

/** A card whose agent is at work on node1, once the first half of that work has come home. */
async function halfway(kind) {
  const repo = await repoOnCluster(kind);
  const id = await repo.add('Card', {
    does: `if (!fs.existsSync('first.txt')) { write('first.txt'); leaveChild(); await signalled('go'); }
      write('second.txt'); if (fs.existsSync(stage + '/go.signal')) await forever(); done('Done.')`,
  });
  const run = ['run', '--agent', 'test', '--on', 'far', '--detach'];
  expect(await repo.cli(run, { env: { JUNRO_SILENCE_SECONDS: '3' } })).toMatchObject({ code: 0 });
  await eventually(() => expect(repo.has(join(repo.worktree(id), 'first.txt'))).toBe(true));
  return { repo, id, host: repo.hosts[0] };
}

async function expectReadyAgain(repo, id) {
  await repo.idle([repo.home]);
  expect(repo.card(id).status).toBe('open');
  expect(repo.stored(id).cause).toMatchObject({ kind: 'engine-lost' });
  expect(repo.git('log', '--all', '--format=%h', '--', 'second.txt')).toBe('');
  expect(repo.has(join(repo.worktree(id), 'first.txt'))).toBe(true);
}

describe.each(ENGINES)('through %s', (kind) => {
  test('after a cut link, both sides end the job by themselves', async () => {
    const { repo, id, host } = await halfway(kind);
    await repo.cluster.cut(host);
    // The agent works on, and nobody hears of it.
    repo.signal('go');
    await expectReadyAgain(repo, id);
    await repo.idle([host]);
  });

  test('after a host dies, the card goes on from its work on another', async () => {
    const { repo, id, host } = await halfway(kind);
    await repo.cluster.kill(host);
    await expectReadyAgain(repo, id);
    expect((await repo.run(id, '--on', kind === 'ssh' ? 'other' : 'far')).landed).toEqual([id]);
    expect(repo.ranOn(id)).toEqual(['node2']);
    expect(repo.landedFiles()).toEqual(expect.arrayContaining(['first.txt', 'second.txt']));
  });

  test('doctor finds an agent that only the hosts have, and leaves nothing there', async () => {
    const repo = await repoOnCluster(kind, { config: { agents: { far: { command: ['/opt/agent/far'] } } } });
    for (const host of repo.hosts) await host.run('ln', '-s', '/usr/bin/true', '/opt/agent/far');
    const doctor = (...args) => repo.cli(['doctor', '--agent', 'far', ...args]);
    expect(await doctor()).toMatchObject({ code: 1 });
    expect(await doctor('--on', 'far')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('✓ far on the engine far: /opt/agent/far'),
    });
    await repo.idle();
  });

  test('another version of Junro is refused by name, before anything runs', async () => {
    const repo = await repoOnCluster(kind);
    await repo.hosts[0].run('sh', '-c', `sed -i 's/"${version}"/"99.0.0"/g' /opt/junro/*.js`);
    const id = await repo.add('Card');
    const { code, stdout, stderr } = await repo.cli(['run', '--agent', 'test', '--on', 'far']);
    expect(code).not.toBe(0);
    expect(stdout + stderr).toContain('99.0.0');
    await repo.idle();
    expect([repo.card(id).status, repo.ranOn(id)]).toEqual(['open', []]);
  });
});

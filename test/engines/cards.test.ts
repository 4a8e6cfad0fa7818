import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventually } from '../integration/support/repo';
import { ENGINES, repoOnCluster } from './project';

describe.each(ENGINES)('through %s', (kind) => {
  test('cards land from two hosts, with live logs, proof and none of the keys at home', async () => {
    const repo = await repoOnCluster(kind, { config: { reviewer: 'test' } });
    Object.assign(repo.env, { ANTHROPIC_API_KEY: 'a dummy that stays at home' });
    const working = (name) => `say('Working on ${name}.'); signal('${name}'); await signalled('go');
      write('${name}.json', JSON.stringify([process.env.HOME, process.env.ANTHROPIC_API_KEY])); done('Done.')`;
    const one = await repo.add('One', { does: working('one') });
    const two = await repo.add('Two', { does: working('two') });

    await repo.run(one, '--on', 'far', '--detach');
    await repo.signalled('one');
    await repo.run(two, '--on', kind === 'ssh' ? 'other' : 'far', '--detach');
    await eventually(async () => expect((await repo.cli(['log', two])).stdout).toContain('Working on two.'));
    expect([one, two].map(repo.ranOn)).toEqual([['node1'], ['node2']]);
    repo.signal('go');
    await repo.idle();

    expect([one, two].map((id) => repo.card(id).status)).toEqual(['done', 'done']);
    expect(JSON.parse(repo.git('show', 'junro/landed:one.json'))).toEqual(['/root', null]);
    expect(repo.ranOn(`${two}.review`)).not.toEqual([]);
    expect(repo.stored(two)).toMatchObject({
      checks: [{ name: 'test', passed: true }],
      proof: { reviewer: 'test', conditions: [{ met: true, evidence: 'check.js:1' }] },
    });
    expect((await repo.cli(['log', one])).stdout).not.toContain('error');
  });

  test('a failed check goes back to the author, and a host is sent a commit only once', async () => {
    const photo = randomBytes(1e6);
    const repo = await repoOnCluster(kind, { files: { 'photo.bin': photo } });
    const id = await repo.add('Card', {
      does: `write('a.txt', brief.includes('bad word in a.txt') ? 'good' : 'BAD');
        fs.writeFileSync('mirrored.bin', fs.readFileSync('photo.bin').subarray(0, 1e5).reverse())`,
    });
    expect((await repo.run('--on', 'far')).landed).toEqual([id]);
    expect(repo.stored(id).attempt).toBe(2);
    expect(repo.git('show', 'junro/landed:a.txt')).toBe('good');
    expect(repo.git('cat-file', '-s', 'junro/landed:mirrored.bin')).toBe('100000');

    // Five jobs or so. Base64 makes the photo a third larger, so a second copy would pass this bound.
    const sent = await repo.cluster.bytesSentTo(repo.hosts[0]);
    expect(sent).toBeGreaterThan(photo.length);
    expect(sent).toBeLessThan(photo.length * 2.5);
  });

  test('Stop, a usage limit and a time limit each end everything there, and keep the work', async () => {
    const repo = await repoOnCluster(kind);
    const id = await repo.add('Card', {
      does: `if (!fs.existsSync('first.txt')) { write('first.txt'); leaveChild(); signal('working'); await forever(); }
        if (fs.existsSync('second.txt')) { write('third.txt'); leaveChild(); await forever(); }
        write('second.txt'); console.error('Usage limit reached. Try again in 2h.'); process.exit(1)`,
    });
    await repo.run('--on', 'far', '--detach');
    await repo.signalled('working');
    await repo.junro('stop', id);
    await repo.idle();
    expect(repo.stored(id)).toMatchObject({ outcome: 'interrupted', cause: { kind: 'stopped' } });
    expect(repo.has(join(repo.worktree(id), 'first.txt'))).toBe(true);

    await repo.cli(['retry', id, '--on', 'far']);
    await repo.idle();
    expect(repo.card(id).status).toBe('open');
    expect(repo.stored(id).cause).toMatchObject({ kind: 'quota' });
    expect(repo.has(join(repo.worktree(id), 'second.txt'))).toBe(true);

    const config = '.junro/config.json';
    repo.write(config, JSON.stringify({ ...JSON.parse(repo.read(config)), timeLimitMinutes: 0.03 }));
    await repo.cli(['run', id, '--agent', 'test', '--on', 'far']);
    await repo.idle();
    expect(repo.stored(id).outcome).toBe('timed_out');
    expect(repo.has(join(repo.worktree(id), 'third.txt'))).toBe(true);
  });
});

test("one job's end does not cut another's, where the person's ssh shares connections", async () => {
  const repo = await repoOnCluster('ssh');
  await repo.home.write('/root/.ssh/config', 'ControlMaster auto\nControlPath /tmp/%C\n');
  const [first, second] = [await repo.add('First'), await repo.add('Second')];
  for (const id of [first, second]) {
    repo.script(id, `signal(card); await signalled('end-' + card); write(card + '.txt'); done('Done.')`);
    await repo.run(id, '--on', 'far', '--detach');
    await repo.signalled(id);
  }
  for (const id of [first, second]) {
    repo.signal(`end-${id}`);
    await eventually(() => expect(repo.stored(id).outcome).toBeDefined());
    expect(repo.stored(id).outcome).toBe('landed');
  }
  await repo.idle();
});

test("a job waits in Slurm's queue for longer than a silence, and Stop takes it out", async () => {
  const repo = await repoOnCluster('srun');
  repo.env.JUNRO_SILENCE_SECONDS = '3';
  const [stopped, patient] = [await repo.add('Stopped'), await repo.add('Patient')];
  await repo.home.run('scontrol', 'update', 'PartitionName=all', 'State=DOWN');
  await repo.run('--on', 'far', '--detach');
  await eventually(async () => expect(await repo.queue()).toHaveLength(2));
  await repo.junro('stop', stopped);
  await eventually(async () => {
    const waits = await repo.home.run('squeue', '--noheader', '--Format=PendingTime');
    expect(Number(waits)).toBeGreaterThan(4);
  });

  await repo.home.run('scontrol', 'update', 'PartitionName=all', 'State=UP');
  await repo.idle();
  expect([stopped, patient].map((id) => repo.stored(id).outcome)).toEqual(['interrupted', 'landed']);
  expect(repo.ranOn(stopped)).toEqual([]);
});

import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { eventually } from '../support/repo';
import { scenario } from '../support/scenario';

scenario('landed work is applied after the person has amended their first commit', async (repo) => {
  const id = await repo.add('Add the API');
  await repo.run(id);
  repo.git('commit', '--amend', '-m', 'Begin');
  await repo.junro('apply');
  expect(repo.git('log', '--format=%s').split('\n')).toEqual([expect.stringContaining('API'), 'Begin']);
});

scenario("a card lands in spite of a dead git's lock on junro/landed", async (repo) => {
  await repo.run(await repo.add('Add the API'));
  const lock = join(repo.root, '.git/refs/heads/junro/landed.lock');
  repo.write(lock, '');
  utimesSync(lock, new Date(0), new Date(1000));
  const id = await repo.add('Add the page');
  await repo.run(id);
  expect(repo.landings(id)).toBe(1);
});

scenario(
  'work can be accepted after its runner was killed together with a git',
  { posix: true },
  async (repo) => {
    const id = await repo.add('Add the API', {
      does: 'write("api.txt"); signal("written"); await forever()',
    });
    await repo.run(id, '--detach');
    await repo.signalled('written');
    repo.write(`.git/worktrees/junro-${id}/index.lock`, '');
    process.kill(repo.stored(id).holder.pid, 'SIGKILL');
    await eventually(async () => expect((await repo.lastRun(id)).outcome).toBe('interrupted'));
    await repo.junro('accept', id);
    expect(repo.landedFiles()).toContain('api.txt');
  },
);

scenario('half an Apply is taken back even when the person has committed since', async (repo) => {
  await repo.run(
    await repo.add('Add the API', { does: 'write("api.txt", "the whole file"); done("Added.")' }),
  );
  repo.write('.git/junro-applying', repo.git('rev-parse', 'HEAD', 'junro/landed').replace('\n', ' '));
  repo.write('api.txt', 'the wh');
  repo.commit('mine.txt', 'mine');
  await repo.junro('apply');
  expect([repo.read('api.txt'), repo.read('mine.txt')]).toEqual(['the whole file', 'mine']);
});

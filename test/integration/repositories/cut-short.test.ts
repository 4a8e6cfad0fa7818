import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect } from 'vitest';
import { DIST } from '../support/repo';
import { gate, scenario } from '../support/scenario';

/** Too large for `onFullDisk` to write, though git's compressed copy is small. */
const LARGE = 'line\n'.repeat(400_000);

/** Runs a command for which no file can grow past half a megabyte or so. */
function onFullDisk(repo, ...args) {
  const limited = join(repo.stage, 'limited');
  repo.program(limited, 'ulimit -f 1000; exec "$@"');
  return new Promise<{ code: unknown; stderr: string }>((done) =>
    execFile(
      limited,
      [process.execPath, join(DIST, 'cli.js'), ...args],
      { cwd: repo.root, env: repo.env },
      (error, _, stderr) => done({ code: error?.code ?? 0, stderr }),
    ),
  );
}

scenario(
  "a file that was half merged into a worktree is not taken for the card's work",
  { posix: true },
  async (repo) => {
    const id = await repo.add('Add the API', {
      does: 'write("api.txt"); if (attempt === 1) process.exit(3); done("Added.")',
    });
    await repo.cli(['run', '--agent', 'test']);
    repo.commit('data.csv', LARGE);

    await onFullDisk(repo, 'retry', id, '--agent', 'test');
    expect(repo.read(join(repo.worktree(id), 'data.csv')).length).toBeLessThan(LARGE.length);
    await repo.junro('retry', id, '--agent', 'test');
    expect(repo.git('diff', '--name-only', 'main', 'junro/landed')).toBe('api.txt');
  },
);

scenario(
  'a full disk during Apply leaves the checkout as it was, with its uncommitted edits',
  { posix: true, files: { 'a.txt': 'old', 'b.txt': 'old', 'data.csv': 'old', 'mine.txt': 'old' } },
  async (repo) => {
    await repo.add('Add the data', {
      does: `write("a.txt"); fs.rmSync("b.txt"); write("c/new.txt"); write("z.txt");
        write("data.csv", "line\\n".repeat(400000)); done("Added.")`,
    });
    await repo.run();
    repo.write('mine.txt', 'edited');

    expect(await onFullDisk(repo, 'apply')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('your checkout is as it was'),
    });
    expect(repo.git('status', '--porcelain')).toBe('M mine.txt');

    await repo.junro('apply');
    expect([repo.read('data.csv') === LARGE, repo.read('mine.txt')]).toEqual([true, 'edited']);
  },
);

scenario(
  'when even the old file cannot be written back, Apply says so, and the next one mends the checkout',
  { posix: true, files: { 'data.csv': LARGE } },
  async (repo) => {
    await repo.add('Add a line', { does: 'fs.appendFileSync("data.csv", "more\\n"); done("Added.")' });
    await repo.run();
    expect((await onFullDisk(repo, 'apply')).stderr).toContain('apply again: that puts them back first');

    await repo.junro('apply');
    expect(repo.git('status', '--porcelain')).toBe('');
    expect(repo.read('data.csv') === `${LARGE}more\n`).toBe(true);
  },
);

/** Makes git pass through the gate `filter` whenever it writes `slow.dat`. */
function slowToWrite(repo) {
  repo.write('.git/info/attributes', 'slow.dat filter=slow');
  repo.git('config', 'filter.slow.smudge', `${gate('filter')} && cat`);
}

scenario(
  'a merge into a worktree that Stop cuts short is undone, and later edits there are kept',
  { posix: true, files: { 'a.txt': 'old', 'slow.dat': 'old', 'z.txt': 'old' } },
  async (repo) => {
    const id = await repo.add('Add the API', {
      does: 'write("api.txt"); if (attempt === 1) process.exit(3); done("Added.")',
    });
    await repo.cli(['run', '--agent', 'test']);
    for (const file of ['a.txt', 'slow.dat', 'z.txt']) repo.commit(file, 'new');
    slowToWrite(repo);
    repo.hold('filter');
    const retried = repo.cli(['retry', id, '--agent', 'test']);
    await repo.reached('filter');
    await repo.junro('stop', id);
    await retried;
    repo.release('filter');
    repo.write(join(repo.worktree(id), 'mine.txt'), 'mine');

    await repo.junro('retry', id, '--agent', 'test');
    expect(repo.git('diff', '--name-only', 'main', 'junro/landed')).toBe('api.txt\nmine.txt');
  },
);

scenario(
  'an Apply that is killed halfway is finished by the next one',
  { posix: true, files: { 'a.txt': 'old', 'slow.dat': 'old', 'z.txt': 'old' } },
  async (repo) => {
    const id = await repo.add('Change the files', {
      does: 'for (const file of ["a.txt", "b.txt", "slow.dat", "z.txt"]) write(file); done("Changed.")',
    });
    await repo.run();
    await repo.removed(id);
    slowToWrite(repo);
    repo.hold('filter');
    const apply = spawn(process.execPath, [join(DIST, 'cli.js'), 'apply'], {
      cwd: repo.root,
      env: repo.env,
      detached: true,
    });
    await repo.reached('filter');
    process.kill(-apply.pid, 'SIGKILL');
    await once(apply, 'exit');
    repo.release('filter');

    await repo.junro('apply');
    expect(repo.git('status', '--porcelain')).toBe('');
    expect(repo.git('diff', 'main', 'junro/landed')).toBe('');
  },
);

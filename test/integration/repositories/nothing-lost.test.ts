import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect } from 'vitest';
import { DIST, eventually } from '../support/repo';
import { gate, scenario } from '../support/scenario';

const COMMIT = 'git("add", "-A"); git("commit", "-m", "Work");';
const kept = (id, file) => `.git/junro/kept/${id}/${file}`;
const removed = (repo, id) => eventually(() => expect(repo.has(repo.worktree(id))).toBe(false));

scenario(
  "a file beside one that set-up made lands, and set-up's own does not",
  {
    config: { setup: 'node setup.js' },
    files: {
      'setup.js': `fs = require('node:fs'); fs.mkdirSync('config', { recursive: true });
        fs.writeFileSync('config/local.json', '{}');`,
    },
  },
  async (repo) => {
    await repo.add('Add the settings', { does: 'write("config/app.json"); done("Added.")' });
    await repo.run();
    expect(repo.landedFiles().filter((file) => file.startsWith('config/'))).toEqual(['config/app.json']);
  },
);

scenario(
  'an ignored file that the agent wrote outlasts its worktree, and the person is told',
  { files: { '.gitignore': 'notes/\n' } },
  async (repo) => {
    const id = await repo.add('Add the API', {
      does: 'write("api.txt"); write("notes/design.md", "why"); done("Added.")',
    });
    await repo.run();
    await removed(repo, id);
    expect(repo.read(kept(id, 'notes/design.md'))).toBe('why');
    expect((await repo.cli(['show', id])).stdout).toContain('notes/design.md');
  },
);

for (const [where, move] of [
  ['on a branch of its own', 'git("checkout", "-b", "side");'],
  ['on a detached HEAD', 'git("checkout", "--detach");'],
  ['on junro/landed itself', 'git("checkout", "junro/landed");'],
])
  scenario(`work that the agent commits ${where} lands as one checked commit`, async (repo) => {
    const id = await repo.add('Add the API', {
      does: `if (attempt === 1) { ${move} write("api.txt", "BAD"); ${COMMIT} write("rest.txt"); }
        else write("api.txt", "good");
        done("Added.")`,
    });
    await repo.run();
    expect(repo.git('log', '--format=%s', 'main..junro/landed')).toBe('Add the API');
    expect([repo.landed('api.txt'), repo.landed('rest.txt')]).toEqual(['good', id]);
  });

for (const [where, leave] of [
  ['in a stash', 'write("aside.txt"); git("stash", "-u");'],
  [
    'in a stash made on a detached HEAD',
    'git("checkout", "--detach"); write("aside.txt"); git("stash", "-u");',
  ],
  ['on another branch', `git("checkout", "-b", "side"); write("aside.txt"); ${COMMIT} git("checkout", "-");`],
  [
    'in a commit on no branch',
    `git("checkout", "--detach"); write("aside.txt"); ${COMMIT} git("checkout", "junro/card/" + card);`,
  ],
])
  scenario(`work left ${where} waits for the person, and can still be reached after Accept`, async (repo) => {
    const id = await repo.add('Add the API', {
      does: `if (attempt === 1) { ${leave} } write("api.txt"); done("Added.")`,
    });
    await repo.cli(['run', '--agent', 'test']);
    expect(repo.stored(id)).toMatchObject({ outcome: 'review', cause: { kind: 'left-aside' } });
    expect(repo.sessions(id)[1].brief).toContain(repo.stored(id).cause.items[0]);

    await repo.junro('accept', id);
    await removed(repo, id);
    expect(repo.git('log', '--all', '--format=', '--name-only')).toContain('aside.txt');
  });

scenario(
  "an agent that is told of its stash can bring it back, and the person's stash is no obstacle",
  async (repo) => {
    repo.write('mine.txt', 'mine');
    repo.git('stash', '-u');
    const id = await repo.add('Add the API', {
      does: `if (attempt === 1) { write("aside.txt"); git("stash", "-u"); write("api.txt"); }
      else git("stash", "pop");
      done("Added.")`,
    });
    await repo.run();
    expect([repo.landed('api.txt'), repo.landed('aside.txt')]).toEqual([id, id]);
    expect(repo.git('stash', 'list').split('\n')).toHaveLength(1);
  },
);

scenario(
  'a commit is left aside even if the agent changes other lines of its file',
  { files: { 'api.txt': 'a\n\n\n\nb\n' } },
  async (repo) => {
    const id = await repo.add('Add the API', {
      does: `const edit = (from, to) => write("api.txt", fs.readFileSync("api.txt", "utf8").replace(from, to));
      if (attempt === 1) { git("checkout", "-b", "side"); edit("a", "first"); ${COMMIT} git("checkout", "-"); }
      edit("b", "second"); done("Added.")`,
    });
    await repo.cli(['run', '--agent', 'test']);
    expect(repo.stored(id)).toMatchObject({ outcome: 'review', cause: { kind: 'left-aside' } });
  },
);

for (const [how, does, wanted] of [
  ["starts a branch from the person's", 'git("checkout", "-b", "side", "main"); write("api.txt");', 'first'],
  ["resets to the person's branch", `git("reset", "--hard", "main"); write("api.txt"); ${COMMIT}`, 'first'],
  [
    'amends the landed commit',
    'write("api.txt"); write("first.txt", "second"); git("commit", "-a", "--amend", "-m", "Work");',
    'second',
  ],
])
  scenario(`an agent that ${how} undoes no other card's work`, async (repo) => {
    await repo.add('Add the first', { does: 'write("first.txt", "first"); done("Added.")' });
    await repo.run();
    const id = await repo.add('Add the API', { does: `${does} done("Added.")` });
    await repo.run();
    expect([repo.landed('first.txt'), repo.landed('api.txt')]).toEqual([wanted, id]);
  });

const change = (file, text) => `write("${file}", "${text}")`;
const remove = (file) => `fs.rmSync("${file}")`;

for (const [kind, file, first, second, resolve, wanted] of [
  [
    'in a binary file',
    'logo.png',
    change('logo.png', '\\0first'),
    change('logo.png', '\\0second'),
    change('logo.png', '\\0both'),
    '\0both',
  ],
  [
    'with a file that was deleted',
    'old.txt',
    remove('old.txt'),
    change('old.txt', 'second'),
    remove('old.txt.junro-landed'),
    'second',
  ],
  [
    'over a file that the card deletes',
    'old.txt',
    change('old.txt', 'first'),
    remove('old.txt'),
    remove('old.txt.junro-landed'),
    'first',
  ],
])
  scenario(
    `a conflict ${kind} stays one until somebody decides it`,
    { files: { 'logo.png': '\0start', 'old.txt': 'start' } },
    async (repo) => {
      const late = await repo.add('Change it too', {
        does: `if (attempt === 1) { ${second}; write("late.txt"); signal("begun"); await signalled("landed"); }
          done("Changed.")`,
      });
      const running = repo.cli(['run', late, '--agent', 'test']);
      await repo.signalled('begun');
      const early = await repo.add('Change it', { does: `${first}; done("Changed.")` });
      await repo.junro('run', early, '--agent', 'test', '--detach');
      await repo.ended(early);
      repo.signal('landed');
      await running;
      expect(repo.stored(late).cause).toMatchObject({ kind: 'conflict', files: [file] });
      await repo.cli(['accept', late]);
      expect([repo.landings(early), repo.landings(late)]).toEqual([1, 0]);

      repo.script(late, `${resolve}; done("Decided.")`);
      await repo.junro('retry', late, '--agent', 'test');
      expect(repo.landed(file)).toBe(wanted);
      expect(repo.git('ls-tree', '--name-only', 'junro/landed')).not.toContain('.junro-landed');
    },
  );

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
    await removed(repo, id);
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

import { mkdirSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { listWorktrees } from '../../../src/git/worktrees';
import { gate, scenario } from '../support/scenario';

scenario(
  '.env is copied and never committed, even when the agent forces it',
  {
    files: {
      '.gitignore': '.env\nother.secret\n',
      '.worktreeinclude': '.env\n',
      '.env': 'KEY=hunter2',
      'other.secret': 'x',
    },
  },
  async (repo) => {
    const id = await repo.add('Use the key', {
      does: `write('length.txt', String(fs.readFileSync('.env').length)); write('.gitignore', '');
        git('add', '--force', '.env'); git('commit', '-m', 'Oops')`,
    });
    await repo.run();

    expect(repo.landed('length.txt')).toBe('11');
    expect(repo.sessions(id)[0].files).not.toContain('other.secret');
    expect(repo.git('log', '--all', '--format=%s', '--', '.env')).toBe('');
  },
);

scenario(
  'awkward titles and a 20 KB body arrive whole, under an awkward path',
  { name: 'my 店 (v2) & co' },
  async (repo) => {
    const titles = [
      '注文画面を作る',
      '注文画面を作る',
      `# "It's" 100% %PATH% $(touch pwned) \`touch pwned\` ; & |`,
    ];
    const body = Array.from({ length: 700 }, (_, line) => `${line} 行目: "quoted" $(x) 100%`).join('\n');
    const ids = [];
    for (const title of titles)
      ids.push(await repo.add(title, { body, does: "write('資料/' + card + ' 一.txt')" }));
    expect(Buffer.byteLength(body)).toBeGreaterThan(20_000);
    expect((await repo.run('--apply')).landed).toEqual(ids);

    for (const [index, id] of ids.entries()) {
      expect(repo.sessions(id)[0].brief).toContain(`${titles[index]}\n\n${body}\n`);
      expect(repo.read(`資料/${id} 一.txt`)).toBe(`${id}\n`);
    }
    expect(repo.git('log', '--format=%s').split('\n').sort()).toEqual([...titles, 'Start'].sort());
    expect(repo.has('pwned') || repo.landedFiles().includes('pwned')).toBe(false);
    expect(repo.has(`${repo.root}.worktrees`)).toBe(false);
  },
);

scenario(
  'what set-up, hooks and checks write is not work',
  {
    config: { setup: 'node setup.js', checks: { test: 'node litter.js' } },
    files: {
      'setup.js': `const fs = require('fs'); fs.writeFileSync('made.lock', ''); fs.writeFileSync('tracked.txt', 'rewritten'); fs.mkdirSync('data');`,
      'litter.js': `require('fs').writeFileSync('coverage.txt', '')`,
      'tracked.txt': 'original',
    },
  },
  async (repo) => {
    const idle = await repo.add('Idle', { does: `say('Done!')` });
    const busy = await repo.add('Busy', { does: `write('data/seed.txt')` });
    repo.hook('post-commit', 'touch hooked.txt');
    await repo.run();

    expect(repo.stored(idle)).toMatchObject({ outcome: 'review', cause: { kind: 'no-diff' } });
    expect(repo.stored(busy).outcome).toBe('landed');
    expect(repo.git('diff', '--name-only', 'main', 'junro/landed')).toBe('data/seed.txt');

    repo.commit('made.lock', 'now committed');
    repo.configure({ setup: undefined });
    repo.script(idle, `write('seen.txt', fs.readFileSync('made.lock'))`);
    await repo.junro('retry', idle);
    expect(repo.landed('seen.txt')).toBe('now committed');
  },
);

scenario(
  'work lands, on no other branch, after the agent switches or renames its branch or replaces .git',
  async (repo) => {
    repo.git('branch', 'mine');
    const start = repo.git('rev-parse', 'mine');
    const scripts = [
      `git('checkout', '--quiet', 'mine'); write(card + '.txt')`,
      `git('branch', '-m', 'renamed'); write(card + '.txt'); git('add', '.'); git('commit', '-m', 'Own commit')`,
      `fs.rmSync('.git'); git('init'); write(card + '.txt')`,
    ];
    const ids = [];
    for (const does of scripts) ids.push(await repo.add('Wander', { does }));
    expect((await repo.run('--auto', '--parallel', '1')).landed).toEqual(ids);

    expect(repo.landedFiles()).toEqual(expect.arrayContaining(ids.map((id) => `${id}.txt`)));
    expect(repo.git('rev-parse', 'mine', 'main')).toBe(`${start}\n${start}`);
  },
);

scenario('a repository that the agent made lands as files, not as a pointer', async (repo) => {
  const id = await repo.add('Scaffold', {
    does: `write('app/main.txt'); git('init', 'app'); git('-C', 'app', 'add', '.'); git('-C', 'app', 'commit', '-m', 'Scaffold')`,
  });
  await repo.run();

  expect(repo.sessions(id)).toHaveLength(1);
  expect(repo.landedFiles()).toContain('app/main.txt');
});

scenario(
  'a hook that leaves a child holding its output does not hang the run',
  { posix: true },
  async (repo) => {
    const id = await repo.add('Add a file');
    repo.hold('daemon');
    repo.hook('post-commit', `${gate('daemon')} &`);
    expect((await repo.run()).landed).toEqual([id]);
  },
);

scenario('unlanded work outlives archiving and deleting its card', async (repo) => {
  const does = `write('draft.txt', 'BAD')`;
  const [archived, deleted] = [
    await repo.add('One', { does, workflow: 'docs' }),
    await repo.add('Two', { does, workflow: 'docs' }),
  ];
  await repo.run();
  await repo.junro('archive', archived);
  await repo.junro('delete', deleted);
  await repo.run();
  for (const id of [archived, deleted]) expect(repo.read(join(repo.worktree(id), 'draft.txt'))).toBe('BAD');
});

scenario(
  'work lands from its branch when its folder was deleted',
  { config: { checks: {} } },
  async (repo) => {
    const id = await repo.add('Add a file');
    await repo.run();
    rmSync(`${repo.root}.worktrees`, { recursive: true });

    expect((await repo.junro('accept', id)).landed).toEqual([id]);
    expect(repo.landedFiles()).toContain(`${id}.txt`);
    expect(repo.cardBranches()).toBe('');
  },
);

scenario('changes in a submodule wait for review, and outlive its acceptance', async (repo) => {
  const library = join(repo.stage, 'library');
  repo.git('clone', '.', library);
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library, 'lib');
  repo.git('commit', '-m', 'Add the library');
  repo.configure({ setup: 'git -c protocol.file.allow=always submodule update --init' });
  const outside = await repo.add('Outside');
  const inside = await repo.add('Inside', { does: `write('lib/check.js', 'edited'); write('uses.txt')` });
  await repo.run();

  expect(repo.stored(outside).outcome).toBe('landed');
  expect(repo.has(repo.worktree(outside))).toBe(false);
  expect(repo.stored(inside)).toMatchObject({
    outcome: 'review',
    cause: { kind: 'submodule', files: ['lib'] },
  });
  expect((await repo.junro('accept', inside)).landed).toEqual([inside]);
  expect(repo.read(join(repo.worktree(inside), 'lib/check.js'))).toBe('edited');
});

scenario("git is run again when it cannot read another run's half-made worktree", async (repo) => {
  repo.git('worktree', 'add', '--detach', '../other');
  // The real file goes between git's look and its read. A folder in its place fails with the same words.
  const locked = join(repo.root, '.git/worktrees/other/locked');
  mkdirSync(locked);
  const listing = listWorktrees(repo.root);
  setTimeout(() => rmdirSync(locked), 200);
  expect(await listing).toHaveLength(2);
});

import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { scenario } from '../support/scenario';

const SHARED = { files: { 'shared.txt': 'one\n' } };
const UNCHECKED = { config: { checks: {} } };
const EDITS = `write('shared.txt', 'agent\\n')`;
const WAITS = `write('draft.txt'); signal('working'); await signalled('go')`;

/** All of the person's that Junro could disturb. */
const stateOf = (repo) =>
  [
    ['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD'],
    ['status', '--porcelain'],
    ['diff'],
    ['diff', '--cached'],
    ['stash', 'list'],
  ].map((args) => repo.git(...args));

async function land(repo, does = undefined) {
  const id = await repo.add('A card', { does });
  expect((await repo.run()).landed).toEqual([id]);
  return id;
}

scenario('a dirty checkout is mentioned once and left alone, by runs and by Apply', SHARED, async (repo) => {
  const [first, second] = [await repo.add('One'), await repo.add('Two')];
  repo.write('shared.txt', 'staged');
  repo.git('add', 'shared.txt');
  repo.write('shared.txt', 'unstaged');
  repo.write('notes.md', 'untracked');
  const before = stateOf(repo);

  expect((await repo.cli(['run', first, '--agent', 'test'])).stderr).toMatch(
    /will not see.*shared\.txt, notes\.md/,
  );
  expect((await repo.cli(['run', second, '--agent', 'test'])).stderr).not.toContain('will not see');
  expect(repo.sessions(first)[0].files).not.toContain('notes.md');
  expect(stateOf(repo)).toEqual(before);

  expect((await repo.junro('diff')).changes.map(({ path }) => path)).toEqual([
    `${first}.txt`,
    `${second}.txt`,
  ]);
  expect((await repo.junro('apply')).applied).toEqual([first, second]);
  expect(stateOf(repo).slice(1)).toEqual(before.slice(1));
  expect((await repo.junro('digest')).unapplied).toEqual([]);
});

scenario('Apply refuses to touch uncommitted changes, even with merge.autoStash', SHARED, async (repo) => {
  repo.git('config', 'merge.autoStash', 'true');
  const id = await repo.add('Edit', { does: EDITS });
  repo.write('shared.txt', 'mine');
  const before = stateOf(repo);

  expect(await repo.run('--apply')).toMatchObject({ landed: [id], unapplied: [id] });
  expect(await repo.refusal('apply')).toMatch(/Commit your changes[^]*shared\.txt/);
  expect(stateOf(repo)).toEqual(before);
});

scenario('Apply does not overwrite an ignored file', async (repo) => {
  await land(repo, `write('local.txt', 'agent')`);
  repo.write('.git/info/exclude', 'local.txt');
  repo.write('local.txt', 'mine');
  expect(await repo.refusal('apply')).toContain('local.txt');
  expect(repo.read('local.txt')).toBe('mine');
});

scenario('a branch that has moved on is merged, away from the checkout', async (repo) => {
  const id = await land(repo);
  repo.commit('mine.txt', 'mine');
  repo.git('config', 'merge.ff', 'only');
  expect((await repo.junro('apply')).applied).toEqual([id]);
  expect([repo.has(`${id}.txt`), repo.has('mine.txt'), repo.git('status', '--porcelain')]).toEqual([
    true,
    true,
    '',
  ]);

  const next = await land(repo);
  expect(repo.git('log', '--format=%H', 'main..junro/landed')).toBe(repo.stored(next).commit);
});

scenario(
  'a branch that conflicts with landed work stops Apply, which says how to mend it, but not the night',
  SHARED,
  async (repo) => {
    await land(repo, EDITS);
    repo.commit('shared.txt', 'mine\n');
    const next = await land(repo);
    const before = stateOf(repo);

    expect(await repo.refusal('apply')).toMatch(/shared\.txt.*git merge junro\/landed/s);
    expect(stateOf(repo)).toEqual(before);

    repo.git('merge', '-X', 'ours', '--no-edit', 'junro/landed');
    expect([repo.read('shared.txt'), repo.has(`${next}.txt`)]).toEqual(['mine\n', true]);
    expect((await repo.junro('digest')).unapplied).toEqual([]);
  },
);

scenario('unapplied work keeps to its branch; once applied, runs follow the person', async (repo) => {
  const first = await land(repo);
  repo.git('checkout', '-b', 'feature');
  repo.commit('feature.txt', '');
  const second = await land(repo);
  expect(repo.sessions(second)[0].files).not.toContain('feature.txt');
  expect(await repo.refusal('apply')).toContain('check out main, and apply again');

  repo.git('checkout', 'main');
  expect((await repo.junro('apply')).applied).toEqual([first, second]);
  repo.git('checkout', 'feature');
  expect(repo.sessions(await land(repo))[0].files).toContain('feature.txt');
  expect(repo.landedFiles()).not.toContain(`${first}.txt`);
});

scenario('work that the person squashed in counts as applied', async (repo) => {
  await land(repo);
  repo.git('merge', '--squash', 'junro/landed');
  repo.git('commit', '-m', 'Squashed');
  expect((await repo.junro('digest')).unapplied).toEqual([]);
  repo.git('checkout', '-b', 'feature');
  const next = await land(repo);
  expect(await repo.junro('apply')).toEqual({ applied: [next], branch: 'feature' });
  expect(repo.git('log', '--format=%s')).toBe('A card\nSquashed\nStart');
});

scenario('a rebase in progress is never disturbed', SHARED, async (repo) => {
  const id = await repo.add('A card');
  repo.git('checkout', '-b', 'other');
  repo.commit('shared.txt', 'other\n');
  repo.git('checkout', 'main');
  repo.commit('shared.txt', 'main\n');
  const rebase = () => expect(() => repo.git('rebase', 'other')).toThrow();
  rebase();
  expect(await repo.refusal('run', '--agent', 'test')).toContain('Finish or abort any rebase');
  repo.git('rebase', '--abort');

  repo.script(id, WAITS);
  const running = repo.run('--apply');
  await repo.signalled('working');
  rebase();
  const before = stateOf(repo);
  repo.signal('go');
  expect(await running).toMatchObject({ landed: [id], unapplied: [id] });
  expect(await repo.refusal('apply')).toContain('Finish any rebase');
  expect(stateOf(repo)).toEqual(before);
});

scenario('junro/landed is not moved while it is checked out, and the work waits', async (repo) => {
  const id = await repo.add('A card', { does: WAITS });
  const running = repo.refusal('run', '--agent', 'test');
  await repo.signalled('working');
  repo.git('checkout', 'junro/landed');
  const before = stateOf(repo);
  repo.signal('go');

  expect(await running).toContain('Switch that checkout to another branch');
  expect(await repo.refusal('run', '--agent', 'test')).toContain('Switch that checkout to another branch');
  expect([stateOf(repo), repo.sessions(id).length]).toEqual([before, 1]);

  repo.git('checkout', 'main');
  repo.script(id, `say('It is all there.')`);
  await repo.run();
  expect(repo.landedFiles()).toContain('draft.txt');
});

scenario('with no commit or no identity, nothing starts', { commit: false }, async (repo) => {
  const id = await repo.add('A card');
  expect(await repo.refusal('run', '--agent', 'test')).toContain('Make a first commit');
  repo.commit('a.txt', '');
  repo.write(join(repo.stage, '.gitconfig'), '[user]\nuseConfigOnly = true\n');
  expect(await repo.refusal('run', '--agent', 'test', '--auto')).toContain('Set user.name and user.email');
  expect(repo.card(id)).toMatchObject({ status: 'open', runs: [] });
});

scenario('a failing commit hook is never bypassed, and the work is kept', async (repo) => {
  repo.hook('pre-commit', 'echo "sign the pledge"; exit 1');
  const id = await repo.add('A card');
  await repo.run();
  expect((await repo.lastRun(id)).summary).toContain(
    'The work is kept; mend this and retry: sign the pledge',
  );
  expect(repo.sessions(id)[1].brief).toContain('sign the pledge');
  expect(repo.landings(id)).toBe(0);

  repo.hook('pre-commit', 'exit 0');
  expect((await repo.junro('accept', id)).landed).toEqual([id]);
});

scenario('a landed card is undone by a revert commit, before or after Apply', async (repo) => {
  const [first, second] = [await repo.add('One'), await repo.add('Two')];
  await repo.run();
  expect(await repo.junro('revert', first)).toMatchObject({ group: 'paused' });
  expect(await repo.refusal('revert', first)).toContain('no landed commit to undo');
  await repo.junro('apply');
  expect([first, second].map((id) => repo.has(`${id}.txt`))).toEqual([false, true]);

  await repo.junro('revert', second);
  expect([(await repo.junro('digest')).unapplied, repo.has(`${second}.txt`)]).toEqual([[second], true]);
  await repo.junro('apply');
  expect([repo.has(`${second}.txt`), repo.git('log', '-1', '--format=%s')]).toEqual([false, 'Revert "Two"']);
});

scenario(
  'a revert that is cut short leaves no card done, and can be finished',
  { posix: true },
  async (repo) => {
    const id = await land(repo);
    const bin = join(repo.stage, 'bin');
    const failing = 'case "$*" in *update-ref*) echo "No space left" >&2; exit 128;; esac';
    repo.program(join(bin, 'git'), `${failing}\nPATH=\${PATH#*:} exec git "$@"`);
    const { stderr } = await repo.cli(['revert', id], { env: { PATH: `${bin}:${repo.env.PATH}` } });
    expect(stderr).toContain('No space left');
    expect(repo.card(id)).toMatchObject({ status: 'open', paused: true });
    await repo.junro('revert', id);
    expect(repo.landedFiles()).not.toContain(`${id}.txt`);
  },
);

scenario('an id that a lost board had used does not bring its work along', UNCHECKED, async (repo) => {
  const id = await repo.add('Old', { does: `write('old.txt', 'old work')` });
  await repo.run();
  for (const name of ['cards.json', 'backups'])
    rmSync(join(repo.root, '.git/junro', name), { recursive: true });
  expect(await repo.add('New', { does: `write('new.txt')` })).toBe(id);
  await repo.run();
  expect((await repo.junro('diff', id)).changes.map(({ path }) => path)).toEqual(['new.txt']);
  const kept = repo.git('for-each-ref', '--format=%(worktreepath)', 'refs/heads/junro/old');
  expect(repo.read(join(kept, 'old.txt'))).toBe('old work');
});

scenario('a card that later work builds on is not reverted', SHARED, async (repo) => {
  const id = await land(repo, EDITS);
  await land(repo, `write('shared.txt', 'later')`);
  expect(await repo.refusal('revert', id)).toContain('Undo that work first');
  expect([repo.card(id).status, repo.landed('shared.txt')]).toEqual(['done', 'later']);
});

for (const [what, suffixes] of [
  ['alone', ['']],
  ['with its worktrees', ['', '.worktrees']],
]) {
  scenario(`unlanded work survives the repository being renamed ${what}`, UNCHECKED, async (repo) => {
    const id = await repo.add('A card');
    await repo.run();
    repo.write(join(repo.worktree(id), 'uncommitted.txt'), '');
    const moved = join(repo.stage, '新しい shop');
    for (const suffix of suffixes) renameSync(repo.root + suffix, moved + suffix);
    repo.root = moved;

    expect((await repo.junro('diff', id)).changes).toHaveLength(2);
    expect((await repo.junro('accept', id)).landed).toEqual([id]);
    expect(repo.landedFiles()).toEqual(expect.arrayContaining([`${id}.txt`, 'uncommitted.txt']));
    expect(
      ['shop.worktrees', '新しい shop.worktrees'].filter((name) => repo.has(join(repo.stage, name))),
    ).toEqual([]);
  });
}

scenario("a copy of the repository leaves the original's worktrees alone", UNCHECKED, async (repo) => {
  const id = await repo.add('A card');
  await repo.run();
  const copy = join(repo.stage, 'copy');
  cpSync(repo.root, copy, { recursive: true });

  for (const cwd of [copy, repo.root]) {
    expect(repo.has(join(repo.worktree(id), `${id}.txt`))).toBe(true);
    expect((await repo.junro('accept', id, '-C', cwd)).landed).toEqual([id]);
  }
});

scenario(
  'in a linked worktree, runs build on that branch, and either checkout can review',
  UNCHECKED,
  async (repo) => {
    const linked = join(repo.root, 'trees', 'feature');
    repo.write('.git/info/exclude', 'trees');
    repo.git('worktree', 'add', '-b', 'feature', linked);
    const before = stateOf(repo);
    const [first, second] = [await repo.add('One'), await repo.add('Two')];
    await repo.run('-C', linked);
    expect((await repo.junro('accept', first, '-C', linked)).landed).toEqual([first]);
    expect((await repo.junro('accept', second)).landed).toEqual([second]);

    expect(await repo.junro('apply', '-C', linked)).toEqual({ applied: [first, second], branch: 'feature' });
    expect(repo.has(join(linked, `${second}.txt`))).toBe(true);
    expect(stateOf(repo)).toEqual(before);
  },
);

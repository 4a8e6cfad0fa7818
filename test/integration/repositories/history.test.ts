import { expect } from 'vitest';
import { scenario } from '../support/scenario';

const LINES = 'one\n\n\n\n\ntwo\n\n\n\n\nthree\n';
const project = { files: { 'app.txt': LINES } };

/** Lands a card that changes a line of `app.txt` and adds `extra.txt`. */
async function landFeature(repo) {
  const id = await repo.add('Add the feature', {
    does: `write("app.txt", fs.readFileSync("app.txt", "utf8").replace("one", "landed"));
      write("extra.txt"); done("Added.")`,
  });
  await repo.run(id);
  return id;
}

/** Lands and applies that card on a branch of its own, and goes back to `main`. */
async function applyOnFeatureBranch(repo) {
  repo.git('switch', '-c', 'feature');
  const id = await landFeature(repo);
  await repo.junro('apply');
  repo.git('switch', 'main');
  return id;
}

/** Squashes the landed work into the branch after `review` has changed it. Git's own message keeps the trailers. */
function squash(repo, review, message = undefined) {
  repo.git('merge', '--squash', 'junro/landed');
  review();
  repo.git('add', '--all');
  repo.git('commit', ...(message ? ['-m', message] : ['--no-edit']));
}

const edit = (repo, from, to) => repo.write('app.txt', repo.read('app.txt').replace(from, to));

async function landAnother(repo, after = []) {
  const id = await repo.add('Add the page', { after });
  await repo.run(id);
  expect(repo.landings(id)).toBe(1);
  return id;
}

async function expectToWait(repo, prerequisite) {
  const id = await repo.add('Add the page', { after: [prerequisite] });
  const { stdout, stderr } = await repo.cli(['run', id, '--agent', 'test']);
  expect(stdout + stderr).toContain(`It needs the work of ${prerequisite}`);
  expect(repo.sessions(id)).toEqual([]);
  expect(repo.card(id).status).toBe('open');
  return id;
}

scenario(
  'a card waits on a branch that lacks its prerequisite, and runs once it is merged',
  project,
  async (repo) => {
    const first = await applyOnFeatureBranch(repo);
    const second = await expectToWait(repo, first);

    repo.git('merge', 'feature');
    await repo.run(second);
    expect(repo.sessions(second)[0].files).toContain('extra.txt');
  },
);

scenario(
  'a squash that was edited in review wins, and a file that it dropped stays dropped',
  project,
  async (repo) => {
    const first = await landFeature(repo);
    squash(repo, () => {
      edit(repo, 'landed', 'reviewed');
      repo.git('rm', '-f', 'extra.txt');
    });
    const second = await landAnother(repo, [first]);
    expect(await repo.junro('apply')).toMatchObject({ applied: [second] });
    expect(repo.read('app.txt')).toContain('reviewed');
    expect(repo.has('extra.txt')).toBe(false);
  },
);

scenario("a teammate's card with the same id is not taken for this board's", project, async (repo) => {
  const first = await landFeature(repo);
  const ours = repo.git('log', '-1', '--format=%B', 'junro/landed');
  repo.write('theirs.txt', '');
  repo.git('add', '--all');
  repo.git('commit', '-m', ours.replace(/^Junro-Board: \w+$/m, 'Junro-Board: 0ther'));
  const second = await landAnother(repo, [first]);
  expect(await repo.junro('apply')).toMatchObject({ applied: [first, second] });
  expect(repo.read('app.txt')).toContain('landed');
});

scenario('a squash with a message of its own is known by its files', project, async (repo) => {
  const first = await landFeature(repo);
  squash(repo, () => undefined, 'Feature (#1)');
  repo.commit('app.txt', 'rewritten');
  const second = await landAnother(repo, [first]);
  expect(await repo.junro('apply')).toMatchObject({ applied: [second] });
  expect(repo.read('app.txt')).toBe('rewritten');
});

scenario(
  'an edited squash that cannot be recognised halts nothing, and --taken sets aside only what it can hold',
  project,
  async (repo) => {
    const first = await landFeature(repo);
    squash(repo, () => edit(repo, 'landed', 'reviewed'), 'Feature (#1)');
    const second = await landAnother(repo, [first]);
    repo.commit('unrelated.txt', 'mine');
    expect(await repo.refusal('apply')).toContain('--taken');

    expect(await repo.junro('apply', '--taken')).toMatchObject({ applied: [first] });
    expect(await repo.junro('apply')).toMatchObject({ applied: [second] });
    expect(repo.read('app.txt')).toContain('reviewed');
    expect(repo.has(`${second}.txt`)).toBe(true);
  },
);

scenario('Apply does not bring back a file that an unrecognised squash dropped', project, async (repo) => {
  const first = await landFeature(repo);
  const review = () => {
    edit(repo, 'three', 'reviewed');
    repo.git('rm', '-f', 'extra.txt');
  };
  squash(repo, review, 'Feature (#1)');
  expect(await repo.refusal('apply')).toContain('--taken');

  await repo.junro('apply', '--taken');
  await landAnother(repo, [first]);
  expect(repo.landedFiles()).not.toContain('extra.txt');
});

scenario(
  'work that was applied and then reset away stays away, and its dependents wait',
  project,
  async (repo) => {
    const first = await landFeature(repo);
    await repo.junro('apply');
    const other = await landAnother(repo);
    repo.git('reset', '--hard', 'HEAD^');

    expect(await repo.junro('apply')).toMatchObject({ applied: [other] });
    expect(repo.has('extra.txt')).toBe(false);
    await expectToWait(repo, first);
  },
);

scenario(
  'after a rebase that rewrites applied work, its dependents run and it can be undone',
  project,
  async (repo) => {
    const first = await applyOnFeatureBranch(repo);
    repo.commit('upstream.txt', 'theirs');
    repo.git('rebase', 'main', 'feature');

    await landAnother(repo, [first]);
    expect(repo.landings(first)).toBe(1);
    await repo.junro('revert', first, '--with-dependents');
    expect(repo.git('diff', 'main', 'junro/landed')).toBe('');
  },
);

scenario(
  'after one card is cherry-picked and amended, Apply brings only the other',
  project,
  async (repo) => {
    const first = await landAnother(repo);
    await landFeature(repo);
    repo.git('cherry-pick', 'junro/landed');
    edit(repo, 'landed', 'amended');
    repo.git('commit', '--all', '--amend', '--no-edit');

    expect(await repo.junro('apply')).toMatchObject({ applied: [first] });
    expect(repo.read('app.txt')).toContain('amended');
  },
);

for (const [what, take, flags] of [
  ['its commit', (repo) => repo.git('merge', 'junro/landed'), []],
  ['a merge of it', (repo) => repo.git('merge', '--no-ff', '--no-edit', 'junro/landed'), ['-m', '1']],
  ['a squash of it', (repo) => squash(repo, () => edit(repo, 'landed', 'reviewed')), []],
])
  scenario(
    `when the person reverts ${what}, a card's dependents wait until it is done again`,
    project,
    async (repo) => {
      const first = await landFeature(repo);
      take(repo);
      repo.git('revert', '--no-edit', ...flags, 'HEAD');
      const second = await expectToWait(repo, first);

      repo.script(first, 'write("better.txt"); done("Done another way.")');
      await repo.junro('retry', first, '--agent', 'test');
      await repo.run(second);
      expect(repo.sessions(second)[0].files).toContain('better.txt');
      expect(repo.landedFiles()).not.toContain('extra.txt');
    },
  );

scenario('unapplied work is not applied to another branch than its own', project, async (repo) => {
  const id = await landFeature(repo);
  repo.git('switch', '-c', 'hotfix');
  repo.commit('fix.txt', 'fix');
  expect(await repo.refusal('apply')).toContain('check out main');

  repo.git('switch', 'main');
  expect(await repo.junro('apply')).toMatchObject({ applied: [id] });
  expect(repo.has('fix.txt')).toBe(false);
});

scenario('--mend pays an agent only for the card that conflicts with the branch', project, async (repo) => {
  const first = await landFeature(repo);
  const second = await landAnother(repo, [first]);
  repo.commit('app.txt', LINES.replace('one', 'mine'));
  repo.script(first, 'write("app.txt", "mine and landed"); done("Joined.")');

  await repo.junro('apply', '--mend');
  expect(await repo.junro('apply')).toMatchObject({ applied: [first, second] });
  expect([repo.read('app.txt'), repo.has('extra.txt')]).toEqual(['mine and landed', true]);
  expect(repo.sessions(second)).toHaveLength(1);
});

scenario('undone work can still be reached after the person resets its Apply away', project, async (repo) => {
  const id = await landAnother(repo);
  await repo.junro('revert', id);
  await repo.junro('apply');
  repo.git('reset', '--keep', 'HEAD~2');
  await landFeature(repo);
  expect(repo.git('branch', '--contains', repo.card(id).runs[0].commit)).toContain('junro/old/landed-');
});

scenario('--mend keeps an undoing that was not applied yet', project, async (repo) => {
  const undone = await landAnother(repo);
  await repo.junro('apply');
  const files = repo.card(undone).runs[0].files;
  await repo.junro('revert', undone);
  const feature = await landFeature(repo);
  repo.commit('app.txt', LINES.replace('one', 'mine'));
  repo.script(feature, 'write("app.txt", "mine and landed"); done("Joined.")');

  await repo.junro('apply', '--mend');
  await repo.junro('apply');
  expect(files.map(repo.has)).toEqual([false]);
  expect([repo.card(undone).paused, repo.read('app.txt')]).toEqual([true, 'mine and landed']);
});

scenario(
  '--taken frees the dependents of applied work that came back as an edited squash',
  project,
  async (repo) => {
    const first = await applyOnFeatureBranch(repo);
    squash(repo, () => edit(repo, 'landed', 'reviewed'), 'Feature (#1)');
    repo.git('branch', '-D', 'feature');
    const second = await expectToWait(repo, first);

    expect(await repo.junro('apply', '--taken')).toMatchObject({ applied: [first] });
    await repo.run(second);
    expect(repo.landed('app.txt')).toContain('reviewed');
  },
);

scenario(
  'a card that lands while the person resets does not bring back what they dropped',
  project,
  async (repo) => {
    await landFeature(repo);
    await repo.junro('apply');
    const id = await repo.add('Add the page', {
      does: 'write("page.txt"); signal("begun"); await signalled("reset"); done("Added.")',
    });
    const running = repo.run();
    await repo.signalled('begun');
    repo.git('reset', '--hard', 'HEAD^');
    repo.signal('reset');
    await running;

    expect(await repo.junro('apply')).toMatchObject({ applied: [id] });
    expect(repo.git('diff', '--name-only', 'HEAD^', 'HEAD')).toBe('page.txt');
    expect(repo.has('extra.txt')).toBe(false);
  },
);

scenario(
  'Undo after Apply takes the work out of the branch, and the card can land again',
  project,
  async (repo) => {
    const id = await landFeature(repo);
    squash(repo, () => undefined);
    await repo.junro('revert', id);
    await repo.junro('apply');
    expect([repo.read('app.txt'), repo.has('extra.txt')]).toEqual([LINES, false]);

    await repo.junro('resume', id);
    await repo.run(id);
    await landAnother(repo, [id]);
    await repo.junro('apply');
    expect(repo.has('extra.txt')).toBe(true);
  },
);

scenario('a card that is done again after its squash is applied again', project, async (repo) => {
  const id = await landFeature(repo);
  squash(repo, () => edit(repo, 'landed', 'reviewed'));
  repo.script(id, 'write("more.txt"); done("Added more.")');
  await repo.junro('retry', id, '--agent', 'test');
  repo.commit('unrelated.txt', 'mine');

  expect(await repo.junro('apply')).toMatchObject({ applied: [id] });
  expect(repo.has('more.txt')).toBe(true);
  expect(repo.read('app.txt')).toContain('reviewed');
});

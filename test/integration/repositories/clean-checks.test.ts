import { join } from 'node:path';
import { expect } from 'vitest';
import { gate, scenario } from '../support/scenario';

/** A project whose check fails while `uses.txt` names a file that is not there. */
const project = (files = {}) => ({
  files: {
    'check.js': `const fs = require('node:fs');
      if (fs.existsSync('uses.txt')) fs.readFileSync(fs.readFileSync('uses.txt', 'utf8'));`,
    ...files,
  },
});

scenario(
  'work that passes only with an ignored file is not done, not even by Accept, and the file is named',
  project({ '.gitignore': 'lib/\n' }),
  async (repo) => {
    const id = await repo.add('Add the parser', {
      does: 'write("lib/parse.js"); write("uses.txt", "lib/parse.js"); done("Added.")',
    });
    await repo.cli(['run', '--agent', 'test']);
    expect(repo.stored(id)).toMatchObject({ cause: { kind: 'checks', files: ['lib/parse.js'] } });
    expect(repo.sessions(id)[1].brief).toMatch(/ignore[^]*lib\/parse\.js|lib\/parse\.js[^]*ignore/);

    await repo.cli(['accept', id]);
    expect(repo.stored(id)).toMatchObject({ mode: 'accepted', outcome: 'failed' });
    expect(repo.landings(id)).toBe(0);

    repo.write(join(repo.worktree(id), '.gitignore'), '');
    await repo.junro('accept', id);
    expect(repo.landed('lib/parse.js')).toBe(id);
  },
);

scenario(
  'a file that one check leaves does not help the next card to pass',
  {
    files: {
      '.gitignore': 'built\n',
      'check.js': `const fs = require('node:fs');
        if (fs.existsSync('uses.txt')) fs.readFileSync('built');
        fs.writeFileSync('built', '');`,
    },
  },
  async (repo) => {
    const first = await repo.add('Add the API');
    const second = await repo.add('Use the build', {
      after: [first],
      does: 'write("uses.txt"); done("Used.")',
    });
    for (const id of [first, second]) await repo.cli(['run', id, '--agent', 'test']);
    expect([repo.landings(first), repo.landings(second)]).toEqual([1, 0]);
    expect(repo.stored(second).cause.kind).toBe('checks');
  },
);

scenario(
  'what the person types during Check and Land is kept, and does not land unchecked',
  { config: { checks: { test: `${gate('check')} && node check.js` } } },
  async (repo) => {
    const id = await repo.add('Add the API');
    const inWorktree = (file) => join(repo.worktree(id), file);
    await repo.junro('take-over', id, '--agent', 'test');
    repo.write(inWorktree('api.txt'), 'first');
    repo.hold('check');
    const submitted = repo.junro('submit', id);
    await repo.reached('check');
    repo.write(inWorktree('api.txt'), 'BAD, and half typed');
    repo.write(inWorktree('notes.txt'), 'more');
    repo.release('check');

    expect(await submitted).toMatchObject({ group: 'done' });
    expect(repo.landed('api.txt')).toBe('first');
    expect(repo.landedFiles()).not.toContain('notes.txt');
    await repo.junro('apply');
    expect(repo.read(inWorktree('api.txt'))).toBe('BAD, and half typed');
    expect(repo.read(inWorktree('notes.txt'))).toBe('more');
    expect((await repo.cli(['show', id])).stdout).toContain('notes.txt');
  },
);

scenario(
  'Apply refuses a clean merge that fails the checks, and --mend has an agent mend it',
  project({ 'old.js': 'helper' }),
  async (repo) => {
    const id = await repo.add('Use the helper', {
      does: 'write("uses.txt", attempt === 1 ? "old.js" : "new.js"); done("Used.")',
    });
    await repo.run();
    repo.git('mv', 'old.js', 'new.js');
    repo.git('commit', '-m', 'Rename the helper');
    // An untracked file in the person's checkout would make the checks pass there.
    repo.write('old.js', 'left over');
    const head = repo.git('rev-parse', 'HEAD');

    expect(await repo.refusal('apply')).toContain('--mend');
    expect(repo.git('rev-parse', 'HEAD')).toBe(head);

    await repo.junro('apply', '--mend');
    expect(await repo.junro('apply')).toMatchObject({ applied: [id] });
    expect(repo.read('uses.txt')).toBe('new.js');
  },
);

scenario('Undo is refused when later work fails the checks without the card', project(), async (repo) => {
  const helper = await repo.add('Add the helper', { does: 'write("helper.js"); done("Added.")' });
  await repo.run();
  await repo.junro('apply');
  repo.commit('uses.txt', 'helper.js');

  expect(await repo.refusal('revert', helper)).toContain('Nothing was undone');
  expect(repo.card(helper)).toMatchObject({ status: 'done' });
  expect(repo.landedFiles()).toContain('helper.js');
});

scenario('Undo names the landed dependents, and undoes them too on request', async (repo) => {
  const api = await repo.add('Add the API');
  const page = await repo.add('Add the page', { after: [api] });
  const docs = await repo.add('Describe the page', { after: [page] });
  for (const id of [api, page, docs]) await repo.run(id);

  expect(await repo.refusal('revert', api)).toContain(`${page}, ${docs}`);
  expect(repo.landedFiles()).toContain(`${api}.txt`);

  await repo.junro('revert', api, '--with-dependents');
  expect(repo.git('diff', 'main', 'junro/landed')).toBe('');
  expect(repo.board().cards.map(({ status }) => status)).toEqual(['open', 'open', 'open']);
  expect(repo.card(api).paused).toBe(true);
});

scenario("Diff and Undo cover each of a card's commits, and no other card's", async (repo) => {
  const id = await repo.add('Add the API', { does: 'write(`part${attempt}.txt`); done("Added.")' });
  await repo.run();
  const other = await repo.add('Add the page');
  await repo.run();
  await repo.junro('retry', id, '--agent', 'test', '--note', 'Add the rest.');
  expect(repo.landings(id)).toBe(2);

  const { stdout } = await repo.cli(['diff', id]);
  expect(stdout.match(/(?<=^\+\+\+ b\/).*/gm)).toEqual(['part1.txt', 'part2.txt']);
  await repo.junro('revert', id);
  expect(repo.git('diff', '--name-only', 'main', 'junro/landed')).toBe(`${other}.txt`);
});

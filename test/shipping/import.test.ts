import { expect, test } from 'vitest';
import { makeProject } from './project';

/** The board as lines of "title: group < prerequisites". */
async function outline(repo) {
  const cards = Object.values(await repo.junro('list')).flat();
  const titleOf = (id) => cards.find((card) => card.id === id).title;
  const lines = cards.map(({ title, group, after, unapproved }) =>
    [
      `${title}: ${group}`,
      unapproved && 'unapproved',
      after.length > 0 && `< ${after.map(titleOf).join(', ')}`,
    ]
      .filter(Boolean)
      .join(' '),
  );
  return lines.sort();
}

test('an issue comes with its sub-issues and blockers, and importing again follows GitHub', async () => {
  const { repo, github, hosted } = await makeProject();
  const api = github.addRepository('acme', 'api');
  const legal = hosted.addIssue({ title: 'Legal' });
  const tax = hosted.addIssue({ title: 'Tax', labels: ['good first'] });
  const rates = api.addIssue({ title: 'Rates', parent: tax, body: 'Serve them.\r\n- [ ] They are cached' });
  const table = api.addIssue({ title: 'Table', parent: rates, author: 'stranger' });
  hosted.addIssue({ title: 'Total', parent: tax, blockedBy: [rates], labels: ['good first'] });
  const receipt = hosted.addIssue({ title: 'Receipt', parent: tax, blockedBy: [legal] });
  hosted.addPull({ title: 'A pull request', head: 'main', labels: ['good first'] });

  const first = await repo.cli(['import', `${tax.url.toUpperCase()}/?q=1#issuecomment-1`]);
  expect(first.stderr).toContain('It is blocked by acme/shop#1, which is open and has no card.');
  expect(first.stdout).toContain('These wait for your approval');
  expect(await outline(repo)).toEqual([
    'Rates: blocked < Table',
    'Receipt: paused',
    'Table: ready unapproved',
    'Tax: blocked < Total, Receipt, Rates',
    'Total: blocked < Rates',
  ]);
  expect(await repo.junro('import', '--label', 'Good First')).toMatchObject({
    cards: [],
    updated: [],
    known: 5,
  });

  const moved = hosted.addIssue({ title: 'Table', parent: rates, author: 'stranger', state: 'closed' });
  table.movedTo = moved;
  legal.state = 'closed';
  Object.assign(receipt, { title: 'Invoice' });
  expect(await repo.junro('import', `${hosted.url}/labels/good%20first`)).toMatchObject({
    cards: [],
    clashes: [],
  });
  expect(await outline(repo)).toEqual([
    'Invoice: ready',
    'Rates: ready < Table',
    'Table: done unapproved',
    'Tax: blocked < Total, Invoice, Rates',
    'Total: blocked < Rates',
  ]);
});

test('an import that fails says why and adds nothing, and an older server gives what it has', async () => {
  const { repo, github, hosted } = await makeProject();
  const [tax] = ['Tax', 'Feed', 'Sitemap'].map((title) => hosted.addIssue({ title, labels: ['ready'] }));
  hosted.addIssue({ title: 'Rates', parent: tax });
  const refusal = async (...args) => {
    const { code, stderr } = await repo.cli(['import', ...args]);
    return code === 1 && stderr;
  };

  expect(await refusal('https://other.example.test/acme/shop/issues/1')).toContain('not signed in');
  expect(await refusal(`${hosted.url}/pull/1`)).toContain('is not an issue or a label');
  expect(github.requests).toEqual([]);
  expect(await refusal('--label', 'tpyo')).toContain('No open issue in acme/shop has the label "tpyo"');
  github.trouble('secondary-limit', ({ query }) => query.page === '2');
  expect(await refusal('--label', 'ready')).toContain('secondary rate limit');
  github.trouble('primary-limit', ({ path }) => path.endsWith('/permission'));
  expect(await refusal(tax.url)).toContain('used up its rate limit');
  github.trouble('signed-out');
  expect(await refusal(tax.url)).toContain(`gh auth login --hostname ${github.host}`);
  expect(await outline(repo)).toEqual([]);

  github.recover();
  github.lacksRelations = true;
  expect(await repo.junro('import', '--label', 'ready')).toMatchObject({
    cards: [{ title: 'Tax' }, { title: 'Feed' }, { title: 'Sitemap' }],
    notes: [expect.stringContaining('sub-issues'), expect.stringContaining('"blocked by"')],
  });
});

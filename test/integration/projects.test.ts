import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeRepo } from './support/repo';

const titlesIn = (repo) => (repo.has(repo.boardFile) ? repo.board().cards.map(({ title }) => title) : []);
const dying = (at) => ({
  env: {
    NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, 'support/die-at-commit.cjs'))}`,
    DIE_AT_COMMIT: at,
  },
});

test('a thought is caught anywhere, and becomes a card with a workflow when it is moved', async () => {
  const repo = makeRepo();
  const { id } = await repo.junro('inbox', 'add', 'Find out', 'why login is slow', '--body', 'Since Monday');
  expect(await repo.junro('inbox')).toEqual([
    { id, title: 'Find out why login is slow', body: 'Since Monday' },
  ]);
  expect(repo.has('.git/junro')).toBe(false);
  expect(await repo.junro('inbox', 'move', id)).toMatchObject({
    id: 'sh1',
    body: 'Since Monday',
    workflow: 'research',
    group: 'ready',
  });
  expect(await repo.junro('inbox', 'list')).toEqual([]);
  expect((await repo.cli(['inbox', 'move', id])).stderr).toContain(`There is no ${id} in the Inbox`);
});

test.each(['before 1', 'after 1', 'before 2', 'after 2', 'before 3', 'after 3'])(
  'a move killed %s of its three commits neither loses nor doubles the card',
  async (at) => {
    const repo = makeRepo();
    await repo.add('First');
    const { id } = await repo.junro('inbox', 'add', 'Thought');
    expect((await repo.cli(['inbox', 'move', id], dying(at))).code).not.toBe(0);
    const left = (await repo.junro('inbox')).map(({ title }) => title);
    expect([left, titlesIn(repo)]).toEqual(
      at === 'before 1' ? [['Thought'], ['First']] : [[], ['First', 'Thought']],
    );
  },
);

test('an interrupted move is finished to its first project, and does not bring back a deleted card', async () => {
  const [repo, other] = [makeRepo(), makeRepo()];
  await repo.add('First');
  const { id } = await repo.junro('inbox', 'add', 'Thought');
  await repo.cli(['inbox', 'move', id], dying('after 2'));
  await repo.junro('delete', 'sh2');
  const { code, stderr } = await repo.cli(['inbox', 'move', id, '--to', other.root]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(`on its way to ${repo.root}`)]);
  expect([titlesIn(repo), titlesIn(other), await repo.junro('inbox')]).toEqual([['First'], [], []]);
});

test('a card whose project vanished halfway stays in the Inbox, and can go elsewhere', async () => {
  const [repo, gone] = [makeRepo(), makeRepo()];
  await gone.add('First');
  const { id } = await repo.junro('inbox', 'add', 'Thought');
  await repo.cli(['inbox', 'move', id, '--to', gone.root], dying('after 1'));
  rmSync(gone.root, { recursive: true });
  expect(await repo.junro('inbox')).toMatchObject([{ id, movingTo: gone.root }]);
  await repo.junro('inbox', 'move', id);
  expect([titlesIn(repo), await repo.junro('inbox')]).toEqual([['Thought'], []]);
});

test('a project with a damaged board refuses the card, which stays free', async () => {
  const repo = makeRepo();
  repo.write(repo.boardFile, '{');
  const thought = await repo.junro('inbox', 'add', 'Thought');
  expect((await repo.cli(['inbox', 'move', thought.id])).stderr).toContain('is damaged');
  expect(await repo.junro('inbox')).toEqual([thought]);
});

test('processes that move the same cards to two projects at once leave each in exactly one', async () => {
  const [repo, other] = [makeRepo(), makeRepo()];
  const titles = ['One', 'Two', 'Three'];
  for (const title of titles) {
    const { id } = await repo.junro('inbox', 'add', title);
    await Promise.all(
      [repo, other, repo, other].map(({ root }) => repo.cli(['inbox', 'move', id, '--to', root])),
    );
  }
  expect([...titlesIn(repo), ...titlesIn(other)].sort()).toEqual(titles.sort());
  expect(await repo.junro('inbox')).toEqual([]);
});

test('next lists the projects in use, the one with news first, and forgets one that is gone', async () => {
  const [repo, other, unused] = [makeRepo(), makeRepo(), makeRepo()];
  const env = { JUNRO_HOME: join(repo.stage, 'elsewhere') };
  const next = async () => JSON.parse((await unused.cli(['next', '--json'], { env })).stdout);
  expect(await next()).toEqual([]);
  expect(repo.has(env.JUNRO_HOME)).toBe(false);

  await repo.cli(['split', '-', '--keep-steps'], {
    env,
    input: '1. Add a cart page\n2. Add a checkout page\n',
  });
  await other.add('Why?', { workflow: 'research', does: 'say("Because of the cache.")' });
  await other.cli(['run', '--agent', 'test'], { env });
  expect(await next()).toMatchObject([
    { root: other.root, top: null, unread: 1, running: 0 },
    { root: repo.root, top: { title: 'Add a cart page' }, unread: 0 },
  ]);
  rmSync(other.root, { recursive: true, maxRetries: 10 });
  expect(await next()).toMatchObject([{ root: repo.root }]);
  expect(unused.has('.git/junro')).toBe(false);
});

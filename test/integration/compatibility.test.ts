import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { makeRepo } from './support/repo';

// What a release stored must open whole in every later one, so these files are never edited.
const FORMAT_1 = join(__dirname, 'fixtures/format-1');

function repoFromFormat1() {
  const repo = makeRepo();
  cpSync(join(FORMAT_1, 'board'), dirname(repo.boardFile), { recursive: true });
  cpSync(join(FORMAT_1, 'home'), join(repo.stage, '.junro'), { recursive: true });
  return repo;
}

test('format 1 opens with its groups, runs, plan, reports, logs and Inbox', async () => {
  const repo = repoFromFormat1();
  const groups = Object.entries(await repo.junro('list'));
  expect(Object.fromEntries(groups.map(([group, cards]) => [group, cards.map(({ id }) => id)]))).toEqual({
    running: ['sh11'],
    ready: ['sh3', 'sh12'],
    blocked: [],
    paused: ['sh7'],
    missing: ['sh9'],
    attention: ['sh4', 'sh5'],
    done: ['sh1', 'sh2', 'sh6'],
    archived: ['sh10'],
  });
  expect(await repo.show('sh3')).toMatchObject({
    title: '注文画面を実装する',
    after: ['sh2'],
    inferred: ['sh2'],
  });
  expect(await repo.show('sh4')).toMatchObject({
    proposal: { first: [{ title: 'Add a Redis client' }] },
    runs: [{ workflow: 'build', outcome: 'premise_broken' }],
  });
  expect((await repo.junro('brief', 'sh3')).brief).toMatch(/Never change the public API[^]*sh2 .* landed/);
  expect((await repo.junro('report', 'sh6')).report).toContain('## Not found');
  expect((await repo.junro('log', 'sh2')).at(-1)).toEqual({ type: 'end', outcome: 'landed' });
  expect(await repo.junro('inbox')).toMatchObject([{ title: 'Ask about gift cards' }]);
});

test('a change to a format 1 board keeps all that it held, and its numbering', async () => {
  const repo = repoFromFormat1();
  const { cards, plans, autopilot, halt, base, journal } = JSON.parse(
    readFileSync(join(FORMAT_1, 'board/cards.json'), 'utf8'),
  );
  expect(await repo.add('Another')).toBe('sh13');
  expect(repo.board()).toMatchObject({
    cards: [...cards, {}],
    plans,
    autopilot,
    halt,
    base,
    journal: [...journal, {}],
  });
});

test("a format 1 board's digest is the one that it had, and its pending note reaches the brief", async () => {
  const repo = repoFromFormat1();
  const board = repo.board();
  board.cards.find(({ id }) => id === 'sh3').next = { note: 'Use the blue button' };
  repo.write(repo.boardFile, JSON.stringify(board));
  expect((await repo.junro('brief', 'sh3')).brief).toContain('> Use the blue button');
  const since = board.cards.flatMap(({ runs }) =>
    runs.filter(({ endedAt }) => endedAt >= board.autopilot.since),
  );
  expect((await repo.junro('digest')).runs).toBe(since.length);
  expect(repo.board().format).toBe(3);
});

test('an outcome, a stage or a cause from a later release is shown as unknown, and kept', async () => {
  const repo = repoFromFormat1();
  await repo.add('Another');
  const board = repo.board();
  const later = { outcome: 'teleported', stage: 'orbit', step: 'orbiting', cause: { kind: 'gravity' } };
  Object.assign(board.cards.find(({ id }) => id === 'sh5').runs.at(-1), later);
  board.journal.at(-1).what = 'launched';
  repo.write(repo.boardFile, JSON.stringify(board));
  expect((await repo.cli(['list'])).stdout).toContain('Unknown (teleported): Unknown (gravity)');
  await repo.add('One more');
  expect(
    repo
      .board()
      .cards.find(({ id }) => id === 'sh5')
      .runs.at(-1),
  ).toMatchObject(later);
});

test('format 2 opens with its proof, question, needs and plan, and a change keeps all that it held', async () => {
  const repo = makeRepo();
  cpSync(join(__dirname, 'fixtures/format-2/board'), dirname(repo.boardFile), { recursive: true });
  const { cards, plans } = repo.board();
  expect((await repo.lastRun('sh1')).proof).toMatchObject({ reviewer: 'test', conditions: [{ met: true }] });
  expect((await repo.show('sh2')).question).toEqual({ text: 'Which currency?', options: ['Yen', 'Dollars'] });
  expect(await repo.show('sh3')).toMatchObject({ group: 'paused', work: 'undone' });
  expect(await repo.show('sh4')).toMatchObject({ group: 'blocked', runs: [{ outcome: 'needs' }] });
  expect((await repo.junro('brief', 'sh4')).brief).toMatch(/Node and SQLite[^]*Coupons have a table/);

  await repo.junro('split', join(dirname(repo.boardFile), 'plans', `${plans[0].id}.md`), '--keep-steps');
  expect(await repo.add('Another')).toBe('sh6');
  expect(repo.board()).toMatchObject({ cards: [...cards, {}], plans });
});

test('format 3 opens with the cards of its history, in their order', async () => {
  const repo = makeRepo();
  cpSync(join(__dirname, 'fixtures/format-3/board'), dirname(repo.boardFile), { recursive: true });
  const { ready, done } = await repo.junro('list');
  expect([ready.map(({ id }) => id), done.length]).toEqual([['sh5', 'sh35', 'sh59'], 53]);
  expect((await repo.lastRun('sh1')).proof).toMatchObject({ reviewer: 'test' });

  await repo.junro('reopen', 'sh20');
  expect((await repo.junro('ready')).map(({ id }) => id)).toEqual(['sh5', 'sh20', 'sh35', 'sh59']);
});

test('a format 1 board with a long history keeps it whole through a run, an undo and an export', async () => {
  const repo = makeRepo();
  const old = JSON.parse(readFileSync(join(FORMAT_1, 'board/cards.json'), 'utf8'));
  const finished = { ...old.cards.find(({ id }) => id === 'sh10'), after: [], inferred: [], runs: [] };
  const cards = Array.from({ length: 101 }, (_, n) => ({ ...finished, id: `sh${n + 1}` }));
  const { format, revision, prefix, mentioned } = old;
  const empty = { plans: [], journal: [], readers: {} };
  repo.write(
    repo.boardFile,
    JSON.stringify({ format, revision, prefix, mentioned, ...empty, nextNumber: 102, cards }),
  );
  const id = await repo.add('New', { after: ['sh7'], does: `write('new.txt', 'x'); done()` });
  await repo.run(id);
  // A change to an old card writes the history anew, and so takes the landed card into it.
  await repo.junro('edit', 'sh1', '--title', 'Renamed');
  expect(repo.board().cards).toEqual([]);

  await repo.junro('revert', id);
  expect(repo.landedFiles()).not.toContain('new.txt');
  const exported = (await repo.junro('export')).cards;
  expect(exported).toMatchObject([{ title: 'Renamed' }, ...cards.slice(1), { id, status: 'open' }]);
});

test('the text of a format 1 plan, pasted again, changes no card', async () => {
  const repo = repoFromFormat1();
  const before = await repo.junro('list');
  await repo.junro('split', join(FORMAT_1, 'board/plans/cfe56bd7.md'), '--keep-steps');
  expect(await repo.junro('list')).toEqual(before);
});

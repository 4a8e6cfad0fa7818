import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { cardOf } from '../core/board/board';
import { boardOf } from '../core/board/fixtures/boards';
import { FINISHED_IN_BOARD } from './history';
import { Store } from './store';

const FINISHED = FINISHED_IN_BOARD + 10;

/** Every seventh card is open, so the two kinds are mixed in the order. */
async function storeWithHistory() {
  const folder = mkdtempSync(join(tmpdir(), 'junro-history-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const states = Array.from({ length: FINISHED + 10 }, (_, n) => [
    `c${n}`,
    { status: n % 7 ? 'done' : 'open' },
  ]);
  const { cards } = JSON.parse(JSON.stringify(boardOf(Object.fromEntries(states))));
  const store = new Store(folder, 'c');
  await store.update((board) => void (board.cards = structuredClone(cards)));
  return {
    store,
    cards,
    folder,
    reread: async () => (await new Store(folder, 'c').read()).cards,
    inFile: () => JSON.parse(readFileSync(store.file, 'utf8')).cards.map(({ id }) => id),
    histories: (within = '') =>
      readdirSync(join(folder, within)).filter((name) => name.startsWith('history-')),
  };
}

const retitle = (store, id, title) => store.update((board) => void (cardOf(board, id).title = title));

test('finished cards leave the file, and the board is read whole and in its order', async () => {
  const { cards, reread, inFile } = await storeWithHistory();
  expect(inFile()).toEqual(cards.filter(({ status }) => status === 'open').map(({ id }) => id));
  expect(await reread()).toEqual(cards);
});

test('a change to other cards does not write the history', async () => {
  const { store, histories, inFile } = await storeWithHistory();
  const before = histories();
  await store.update((board) => void (cardOf(board, 'c7').status = 'done'));
  expect(histories()).toEqual(before);
  expect(inFile()).toContain('c7');
});

test('a change that reaches into the history is made once, and replaces it', async () => {
  const { store, histories, reread } = await storeWithHistory();
  const before = histories();
  await store.update((board) => {
    cardOf(board, 'c0').doneWhen.push('open');
    cardOf(board, 'c1').doneWhen.push('finished');
  });
  expect((await reread()).slice(0, 2).map(({ doneWhen }) => doneWhen)).toEqual([['open'], ['finished']]);
  expect(histories()).toHaveLength(1);
  expect(histories()).not.toEqual(before);
});

test('a change that throws after writing to the history saves nothing', async () => {
  const { store, cards } = await storeWithHistory();
  const faulty = store.update((board) => {
    cardOf(board, 'c1').title = 'Lost';
    throw new TypeError('A real fault');
  });
  await expect(faulty).rejects.toThrow('A real fault');
  expect((await store.read()).cards).toEqual(cards);
});

test('any sequence of changes by two processes gives the board that it gives in memory', async () => {
  const edits = {
    finish: (cards, at) => (cards[at].status = 'done'),
    reopen: (cards, at) => cards.slice(at, at + 15).forEach((card) => (card.status = 'open')),
    retitle: (cards, at) => (cards[at].title += '!'),
    replace: (cards, at) => (cards[at] = { ...cards[at], body: 'New' }),
    remove: (cards, at) => cards.splice(at, 1),
    rank: (cards, at) => cards.unshift(...cards.splice(at, 1)),
  };
  const step = fc.tuple(fc.constantFrom(...Object.values(edits)), fc.nat(FINISHED - 1), fc.nat(1));
  const property = fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
    const { store, folder, cards } = await storeWithHistory();
    const stores = [store, new Store(folder, 'c')];
    for (const [edit, at, who] of steps) {
      edit(cards, at);
      await stores[who].update((board) => void edit(board.cards, at));
      expect((await stores[1 - who].read()).cards).toEqual(cards);
    }
  });
  await fc.assert(property, { seed: 15, numRuns: 25 });
});

test('readers see a whole board while others replace the history', async () => {
  const { folder, cards, reread } = await storeWithHistory();
  let writing = true;
  const writers = ['c1', 'c2'].map(async (id) => {
    const store = new Store(folder, 'c');
    for (let round = 1; round <= 10; round++) await retitle(store, id, `Round ${round}`);
  });
  const written = Promise.all(writers).finally(() => (writing = false));
  while (writing) expect(await reread()).toHaveLength(cards.length);
  await written;
  expect((await reread()).slice(1, 3)).toMatchObject([{ title: 'Round 10' }, { title: 'Round 10' }]);
});

test.each([
  ['torn', (file) => writeFileSync(file, '[{"id":')],
  ['gone', (file) => rmSync(file)],
])('a history that is %s is reported, and restored from its backup', async (_, damage) => {
  const { folder, cards, histories, reread } = await storeWithHistory();
  damage(join(folder, histories()[0]));
  await expect(reread()).rejects.toMatchObject({ refusal: { kind: 'store-corrupt' } });
  await new Store(folder, 'c').restore();
  expect(await reread()).toEqual(cards);
});

test('the backups keep only the histories that they name', async () => {
  const { store, histories } = await storeWithHistory();
  for (let round = 1; round <= 12; round++) await retitle(store, 'c1', `Round ${round}`);
  // The three recent ones and the one just before, and that of each hour which this test has run in.
  expect(histories('backups').length).toBeLessThanOrEqual(6);
});

import { expect, test } from 'vitest';
import { idsOf } from '../board/edits';
import { boardOf, runStart } from '../board/fixtures/boards';
import { pickBatch } from './batch';
import { namedFiles } from './named-files';

function pick(cards, rules = {}) {
  const board = boardOf(cards);
  const ready = board.cards.filter(({ status }) => status === 'open');
  const { start, heldBack } = pickBatch(board, ready, {
    parallel: 2,
    git: true,
    edits: (card) => card.workflow !== 'research',
    ...rules,
  });
  return { start: idsOf(start), heldBack };
}
const running = (more = {}) => ({ status: 'running', runs: [runStart('r', more)] });

test('the free slots are filled in rank order, and a claim takes none', () => {
  expect(pick({ a: running(), b: running({ mode: 'claimed' }), c: {}, d: {} }).start).toEqual(['c']);
});

test('cards that name one file run together', () => {
  expect(pick({ a: { body: 'Edit src/user.ts' }, b: { title: '`user.ts`に追加' } }).start).toEqual([
    'a',
    'b',
  ]);
});

test('outside git, editing cards take turns and research does not', () => {
  expect(pick({ a: {}, b: {}, c: { workflow: 'research' } }, { git: false })).toEqual({
    start: ['a', 'c'],
    heldBack: [{ id: 'b', why: 'one-folder', other: 'a' }],
  });
});

test('a card that waits to land holds no slot', () => {
  const waiting = running({ ticket: { commit: 'c', number: 2, waits: true } });
  expect(pick({ a: running(), b: waiting, c: {}, d: {} }).start).toEqual(['c']);
});

test('the longest chain goes first, unless the person has ranked the cards', () => {
  const blocked = (id) => ({ after: [id], status: 'attention' });
  const cards = (a = {}, c = {}) => ({ a, b: {}, c, b2: blocked('b'), c2: blocked('c'), c3: blocked('c2') });
  const order = (...args) => pick(cards(...args), { parallel: 3 }).start;
  expect(order()).toEqual(['c', 'b', 'a']);
  expect(order({ ranked: true })).toEqual(['a', 'c', 'b']);
  expect(order({}, { ranked: true })).toEqual(['b', 'a', 'c']);
});

test.each([
  ['Change ./src/app.tsx, then README.md.', ['src/app.tsx', 'README.md']],
  ['ｓｒｃ／ｄｂ．ｐｙを直す', ['src/db.py']],
  ['src\\win\\main.cs', ['src/win/main.cs']],
  ['Use Next.js 14.2, e.g. as on https://example.com/guide.html', []],
])('%s names %j', (body, files) => expect(namedFiles({ title: '', body })).toEqual(files));

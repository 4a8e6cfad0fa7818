import { expect, test } from 'vitest';
import { cardOf, emptyBoard, prefixFor } from './board';
import { addCards, editCard, idsOf, rankCards } from './edits';
import { agent, boardOf, groupOf, person, refusalFrom } from './fixtures/boards';
import { applyVerb } from './verbs';

const card = (title, more = {}) => ({ title, workflow: 'build', origin: { kind: 'person' }, ...more });

test.each([
  ['my-shop', 'ms'],
  ['junro', 'ju'],
  ['ＤＺ', 'dz'],
])('the project %s has the prefix %s', (name, prefix) => expect(prefixFor(name)).toBe(prefix));

test.each(['順路', '2026', 'x', ''])('the project "%s" still gets two letters', (name) => {
  expect(prefixFor(name)).toMatch(/^[a-z]{2}$/);
});

test('the number of a deleted card is not used again', () => {
  const board = emptyBoard('t');
  addCards(board, [card('One')], person);
  applyVerb(board, 'delete', ['t1'], person);
  expect(idsOf(addCards(board, [card('Two')], person))).toEqual(['t2']);
});

test('an id is found however it is typed', () => {
  expect(cardOf(boardOf({ dz12: {} }), ' #ＤＺ１２ ').id).toBe('dz12');
});

test('cards added together can wait for each other, in any order', () => {
  const cards = addCards(
    emptyBoard('t'),
    [card('API', { after: ['db'] }), card('Schema', { key: 'db' })],
    person,
  );
  expect(cards.map(({ after }) => after)).toEqual([['t2'], []]);
});

test.each([
  [['a'], { kind: 'self-prerequisite', id: 'a' }],
  [['nope'], { kind: 'unknown-prerequisite', id: 'nope' }],
  [['c'], { kind: 'cycle', loop: ['a', 'c', 'b', 'a'] }],
])('waiting for %j is refused', (after, refusal) => {
  const board = boardOf({ a: {}, b: { after: ['a'] }, c: { after: ['b'] } });
  expect(refusalFrom(() => editCard(board, 'a', { after }, person))).toEqual(refusal);
});

test('twenty prerequisites are allowed, repeats count once, and a 21st is refused', () => {
  const board = emptyBoard('t');
  const ids = idsOf(
    addCards(
      board,
      Array.from({ length: 22 }, () => card('Step')),
      person,
    ),
  );
  expect(editCard(board, 't22', { after: [...ids.slice(0, 20), 'T1'] }, person).after).toHaveLength(20);
  expect(refusalFrom(() => editCard(board, 't22', { after: ids.slice(0, 21) }, person)).kind).toBe(
    'too-many-prerequisites',
  );
});

test('a cycle is found at the end of a chain 10,000 deep', () => {
  const board = emptyBoard('t');
  addCards(
    board,
    Array.from({ length: 10_000 }, (_, n) => card('Step', { after: n ? [`t${n}`] : [] })),
    person,
  );
  expect(refusalFrom(() => editCard(board, 't1', { after: ['t10000'] }, person)).loop).toHaveLength(10_001);
});

test('a card with a deleted prerequisite can be edited, and is freed by dropping it', () => {
  const board = boardOf({ a: { status: 'done' }, b: { after: ['gone'] } });
  editCard(board, 'b', { after: ['gone', 'a'] }, person);
  expect(groupOf(board, 'b')).toBe('missing');
  editCard(board, 'b', { after: ['a'] }, person);
  expect(groupOf(board, 'b')).toBe('ready');
});

test.each([
  [{ title: ' \n ' }, 'empty-title'],
  [{ title: 'x'.repeat(501) }, 'too-long'],
  [{ body: 'x'.repeat(100_001) }, 'too-long'],
])('a text out of bounds is refused (%#)', (changes, kind) => {
  expect(refusalFrom(() => editCard(boardOf({ a: {} }), 'a', changes, person)).kind).toBe(kind);
});

test('choosing a workflow leaves the text alone and ends the suggestion', () => {
  const board = boardOf({ a: { body: 'Why?', workflowReason: { rule: 'change', evidence: 'a' } } });
  const edited = editCard(board, 'a', { workflow: 'research' }, person);
  expect(edited).toMatchObject({ body: 'Why?', workflow: 'research', workflowReason: undefined });
  expect(board.journal).toMatchObject([{ who: 'person', what: 'edited', cards: ['a'], detail: 'workflow' }]);
});

test.each([
  [['d', 'b'], 'a', 'bdac'],
  [['a'], undefined, 'bcda'],
  [['b', 'c'], 'b', 'abcd'],
])('ranking %j above %s gives %s', (ids, before, order) => {
  const board = boardOf({ a: {}, b: {}, c: {}, d: {} });
  rankCards(board, ids, before, person);
  expect(idsOf(board.cards).join('')).toBe(order);
});

test.each(['resume', 'approve', 'done', 'archive', 'reopen', 'delete'])('an agent may not %s', (verb) => {
  expect(refusalFrom(() => applyVerb(boardOf({ a: { paused: true } }), verb, ['a'], agent)).kind).toBe(
    'person-only',
  );
});

test('the journal keeps its newest 500 entries, and goes on counting', () => {
  const board = boardOf({ a: {} });
  for (let n = 0; n < 510; n++) applyVerb(board, 'pause', ['a'], person);
  expect([board.journal.length, board.journal.at(-1).seq]).toEqual([500, 510]);
});

test('a board that is full, by cards or by text, takes no more', () => {
  const many = (count, more) => Array.from({ length: count }, () => card('One', more));
  const refusalOf = (cards) => refusalFrom(() => addCards(emptyBoard('t'), cards, person)).kind;
  expect(refusalOf(many(20_001))).toBe('too-many-cards');
  expect(refusalOf(many(500, { body: 'x'.repeat(100_000) }))).toBe('too-much-text');
});

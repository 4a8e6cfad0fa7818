import { expect, test } from 'vitest';
import { cardOf } from './board';
import { boardOf, groupOf, person, refusalFrom } from './fixtures/boards';
import { saveParts } from './parts';
import { undoPlan } from './undo';

const draftOf = (parts) => ({
  title: 'Parts',
  text: '',
  invariants: [],
  cards: Object.entries(parts).map(([key, { after = [], done = false }]) => ({
    key,
    title: key,
    body: '',
    doneWhen: [],
    workflow: 'build',
    done,
    lines: [1, 1],
    links: after.map((key) => ({ key, inferred: false })),
  })),
});

const chain = (big = {}) =>
  boardOf({ schema: {}, big: { after: ['schema'], ...big }, ship: { after: ['big'] } });
const fork = draftOf({ model: {}, api: { after: ['model'] }, page: { after: ['model'] } });
const links = (board) =>
  board.cards.filter(({ status }) => status === 'open').map(({ id, after }) => [id, after]);

test("the parts take the card's rank, its prerequisites and its dependents", () => {
  const board = chain();
  saveParts(board, fork, 'p', 'big', person);
  expect(links(board)).toEqual([
    ['schema', []],
    ['t1', ['schema']],
    ['t2', ['t1']],
    ['t3', ['t1']],
    ['ship', ['t2', 't3']],
  ]);
  expect(groupOf(board, 'big')).toBe('archived');
});

test("they keep its pause, its agent and its plan's invariants", () => {
  const board = chain({ paused: true, agent: 'codex', origin: { kind: 'plan', id: 'old', lines: [1, 2] } });
  board.plans.push({ id: 'old', title: 'Old', invariants: ['No new dependencies'] });
  saveParts(board, fork, 'p', 'big', person);
  expect(cardOf(board, 't2')).toMatchObject({ paused: true, agent: 'codex' });
  expect(board.plans.at(-1).invariants).toEqual(['No new dependencies']);
});

test('a part that arrives done releases nothing early', () => {
  const board = chain();
  const parts = {
    first: { done: true },
    middle: { after: ['first'] },
    last: { after: ['middle'], done: true },
  };
  saveParts(board, draftOf(parts), 'p', 'big', person);
  expect(links(board).slice(1)).toEqual([
    ['t2', ['schema']],
    ['ship', ['t2']],
  ]);
});

test('one undo brings the whole card back', () => {
  const board = chain();
  undoPlan(board, saveParts(board, fork, 'p', 'big', person), person);
  expect(board.cards).toEqual(chain().cards);
});

test('a card that has started or finished meanwhile, or has no parts, is not replaced', () => {
  const refusal = (big, draft) => refusalFrom(() => saveParts(chain(big), draft, 'p', 'big', person)).kind;
  expect(refusal({ status: 'running' }, fork)).toBe('still-running');
  expect(refusal({ status: 'done' }, fork)).toBe('not-ready');
  expect(refusal({}, draftOf({}))).toBe('no-tasks');
});

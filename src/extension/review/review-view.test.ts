import { expect, test } from 'vitest';
import { boardOf, person, runStart } from '../../core/board/fixtures/boards';
import { workStateOf } from '../../core/board/work';
import { beginRun, endRun } from '../../core/run/lifecycle';
import { ReviewView } from '../../protocol/review';
import { reviewView } from './review-view';

const planned = { origin: { kind: 'plan', id: 'p1', lines: [1, 2] } };
const START = { runs: 0, costUsd: 0 };

function nightOf(cards, ends) {
  const board = { ...boardOf(cards), plans: [{ id: 'p1', title: 'Coupons', invariants: [] }] };
  for (const [index, [id, { outcome = 'landed', question, ...more }]] of ends.entries()) {
    const card = board.cards.find((each) => each.id === id);
    const { run } = beginRun(board, card, runStart(`run${index}`), person);
    Object.assign(run, { stage: 'land', commit: 'abc', usage: { costUsd: 0.5 }, ...more });
    endRun(board, run.id, { outcome, question }, 2000);
  }
  return board;
}

function viewOf(board, { unapplied = [], from = START } = {}) {
  const live = {
    board,
    project: { git: true },
    situationOf: (standing) => ({ ...standing, git: true }),
    unapplied: { cards: unapplied.map((id) => ({ id })) },
    workStateOf: (card) => workStateOf(card, new Set(unapplied)),
  };
  return ReviewView.parse(reviewView(live, from, 3000));
}

const outline = ({ plans }) => plans.map(({ title, cards }) => [title, ...cards.map(({ id }) => id)]);

test('cards are grouped by plan with their follow-ups, and those worth a look come first', () => {
  const board = nightOf(
    { a: planned, b: planned, c: {}, d: { origin: { kind: 'followUp', id: 'a' } }, e: planned },
    [
      ['a', {}],
      ['b', { flags: [{ kind: 'dependency', items: ['left-pad'] }] }],
      ['c', {}],
      ['d', {}],
    ],
  );
  const view = viewOf(board);
  expect(outline(view)).toEqual([
    ['Coupons', 'b', 'a', 'd'],
    ['Other Cards', 'c'],
  ]);
  expect(view.plans[0].progress).toBe('3 of 4 done · $1.50');
  expect(view.totals).toBe('4 landed · $2.00 spent');
});

test('questions come first, each with the number of cards that it holds up', () => {
  const question = { text: 'Which currency?', options: ['Yen'] };
  const board = nightOf({ a: {}, b: planned, c: { after: ['b'] }, d: { after: ['b', 'c'] } }, [
    ['a', { outcome: 'timed_out' }],
    ['b', { outcome: 'question', question }],
  ]);
  expect(viewOf(board).needs).toMatchObject([
    { id: 'b', kind: 'question', question, plan: 'Coupons', holdsUp: 2 },
    { id: 'a', kind: 'attention', tags: ['Timed out', 'Work kept'], holdsUp: 0 },
  ]);
});

test('an undone card reads as undone, and is not counted as landed', () => {
  const view = viewOf(
    nightOf({ a: {}, b: {} }, [
      ['a', { reverted: 'def' }],
      ['b', {}],
    ]),
    { unapplied: ['a', 'b'] },
  );
  expect(view.plans[0].cards).toMatchObject([
    { id: 'b', kind: 'landed', tags: ['Landed, not applied'] },
    { id: 'a', kind: 'undone', tags: ['Undone'], results: [] },
  ]);
  expect(view.plans[0].cards[0].actions.map(({ command }) => command)).toEqual([
    'reviewChanges',
    'requestChanges',
    'revertCard',
  ]);
  expect(view.totals).toMatch(/^1 landed/);
});

test('work that has left the digest stays until it is applied, with every landing of its card', () => {
  const board = nightOf({ a: {}, b: {} }, [
    ['a', { summary: 'First.' }],
    ['a', { summary: 'Second.' }],
    ['b', {}],
  ]);
  const view = viewOf(board, { unapplied: ['a'], from: board.totals });
  expect(outline(view)).toEqual([['Results', 'a']]);
  expect(view.plans[0].cards[0].results.map(({ summary }) => summary)).toEqual(['First.', 'Second.']);
  expect(view.timeline).toBeUndefined();
});

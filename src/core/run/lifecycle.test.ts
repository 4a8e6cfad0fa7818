import { expect, test } from 'vitest';
import { cardOf } from '../board/board';
import { boardOf, groupOf, person, refusalFrom, runStart } from '../board/fixtures/boards';
import { claim, endRun } from './lifecycle';

function ran(board, end, start = {}) {
  claim(board, cardOf(board, 'a'), runStart('r', start), person);
  return endRun(board, 'r', end, 2000);
}
const onAutopilot = () => ({ ...boardOf({ a: {} }), autopilot: { on: true, choices: {} } });
const asResearch = { workflow: 'research', edits: false };

test.each([
  { paused: true },
  { after: ['b'] },
  { status: 'running' },
  { status: 'attention' },
  { status: 'done' },
])('a card with %j cannot be claimed', (card) => {
  const board = boardOf({ a: card, b: {} });
  expect(refusalFrom(() => claim(board, cardOf(board, 'a'), runStart('r'), person)).kind).toBe('not-ready');
});

test.each([
  'review',
  'report_only',
  'never_looked',
  'no_means',
  'premise_broken',
  'cap_reached',
  'timed_out',
  'failed',
  'interrupted',
])('after %s the card needs attention, is announced, and its dependent stays blocked', (outcome) => {
  const board = boardOf({ a: {}, b: { after: ['a'] } });
  expect(ran(board, { outcome }).run.unannounced).toBe(true);
  expect([groupOf(board, 'a'), groupOf(board, 'b')]).toEqual(['attention', 'blocked']);
});

test("neither routine progress nor the person's own stop is announced", () => {
  expect(ran(boardOf({ a: {} }), { outcome: 'landed' }).run.unannounced).toBeUndefined();
  expect(
    ran(boardOf({ a: {} }), { outcome: 'interrupted', cause: { kind: 'stopped' } }).run.unannounced,
  ).toBeUndefined();
});

test('a run that has ended cannot end again', () => {
  const board = boardOf({ a: {} });
  ran(board, { outcome: 'interrupted' });
  expect(refusalFrom(() => endRun(board, 'r', { outcome: 'landed' }, 3000)).kind).toBe('stale-run');
});

test.each(['auth', 'quota', 'rate_limit'])(
  '%s trouble returns the card to Ready and stops autopilot',
  (kind) => {
    const board = onAutopilot();
    ran(board, { outcome: 'failed', cause: { kind } });
    expect(groupOf(board, 'a')).toBe('ready');
    expect(board).toMatchObject({ autopilot: { on: false }, halt: { cause: { kind }, unannounced: true } });
  },
);

test('autopilot reruns as research once, after which the card still has its build to do', () => {
  const board = onAutopilot();
  expect(ran(board, { outcome: 'never_looked' }).card.next).toEqual({ workflow: 'research' });
  const { card } = endRun(
    board,
    claim(board, cardOf(board, 'a'), runStart('r2', asResearch), person).run.id,
    { outcome: 'reported' },
    2000,
  );
  expect(card).toMatchObject({ status: 'open', workflow: 'build', next: undefined });
  expect(ran(board, { outcome: 'never_looked' }).card.status).toBe('attention');
});

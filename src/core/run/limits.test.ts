import { expect, test } from 'vitest';
import { digestFrom } from '../attention/digest';
import { cardOf } from '../board/board';
import { boardOf, groupOf, runStart } from '../board/fixtures/boards';
import { repeatedFault, spentBudget } from './batch';
import { claim, endRun, entryFor } from './lifecycle';
import { firstFree, noteAnswer, noteLimit, waitsOf } from './limits';
import { needsWaker } from './night';

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
const NOW = 1000 * HOUR;
let count = 0;

const night = (choices = { waitForLimits: true }, cards = { a: {} }) => ({
  ...boardOf(cards),
  autopilot: { on: true, runs: 0, costUsd: 0, choices, budget: { maxRuns: 50, maxReview: 10 } },
});

function ran(board, cause, { at = NOW, id = 'a', ...progress } = {}) {
  board.autopilot.runs++;
  const start = runStart(`r${++count}`, { auto: true });
  const { run } = claim(board, cardOf(board, id), start, { who: 'junro', at });
  Object.assign(run, progress);
  return endRun(board, run.id, { outcome: 'failed', cause, summary: 'You have hit your limit' }, at).run;
}

test.each([
  ['a near reset gets a tenth more', 20 * SECOND, 22 * SECOND],
  ['a far reset gets a minute more', 5 * HOUR, 5 * HOUR + MINUTE],
  ['a weekly reset is believed', 168 * HOUR, 168 * HOUR + MINUTE],
  ['a reset in the past is not', -HOUR, 5 * SECOND],
  ['nor is one a year away', 8760 * HOUR, 5 * SECOND],
])('%s', (_, toReset, wait) => {
  expect(noteLimit(night(), 'x', { kind: 'quota', resetsAt: NOW + toReset }, NOW).until).toBe(NOW + wait);
});

test('with no time given the wait grows, until the agent answers or a long time passes', () => {
  const board = night();
  let now = NOW;
  const wait = () => (-now + (now = noteLimit(board, 'x', { kind: 'rate_limit' }, now).until)) / SECOND;
  expect(Array.from({ length: 7 }, wait)).toEqual([5, 15, 45, 135, 405, 900, 900]);
  noteAnswer(board, 'x', now);
  expect([wait(), wait()]).toEqual([5, 15]);
  now += 24 * HOUR;
  expect(wait()).toBe(5);
});

test('runs that meet one limit share a wait, which only a later reset lengthens', () => {
  const board = night();
  const meet = (resetsAt) => noteLimit(board, 'x', { kind: 'quota', resetsAt }, NOW).until - NOW;
  expect([meet(undefined), meet(undefined), meet(NOW + HOUR), meet(NOW + MINUTE)]).toEqual([
    5 * SECOND,
    5 * SECOND,
    HOUR + MINUTE,
    HOUR + MINUTE,
  ]);
  noteAnswer(board, 'x', NOW);
  expect(waitsOf(board, NOW)).toHaveLength(1);
});

test('a wait ends at its time, or when the clock is set back', () => {
  const board = night();
  const { until } = noteLimit(board, 'x', { kind: 'quota' }, NOW);
  expect([NOW - 1, NOW, until - 1, until].map((at) => waitsOf(board, at).length)).toEqual([0, 1, 1, 0]);
});

test('a limit is no result, and uses neither an attempt nor the budget', () => {
  const board = night();
  const run = ran(board, { kind: 'quota', agent: 'x' }, { attempt: 4, returns: { checks: 3 } });
  expect(run).toMatchObject({ outcome: 'interrupted', summary: '' });
  expect(run.unannounced).toBeUndefined();
  expect([groupOf(board, 'a'), board.halt, board.autopilot.runs]).toEqual(['ready', undefined, 0]);
  expect(needsWaker(board)).toBe(true);
  expect(ran(board, { kind: 'quota' })).toMatchObject({ attempt: 4, returns: { checks: 3 } });
});

test("after the reviewer's limit only the review is missing", () => {
  const board = night();
  ran(board, { kind: 'rate_limit', agent: 'judge' }, { stage: 'review' });
  expect(entryFor(cardOf(board, 'a'))).toBe('resumed');
  expect(waitsOf(board, NOW).map(({ agent }) => agent)).toEqual(['judge']);
});

test("a long back-off does not push out the card's earlier runs", () => {
  const board = night(undefined, { a: { runs: [runStart('first', { outcome: 'landed', usage: {} })] } });
  for (let tries = 0; tries < 30; tries++) ran(board, { kind: 'quota' });
  expect(cardOf(board, 'a').runs.map(({ outcome }) => outcome)).toEqual([
    'landed',
    'interrupted',
    'interrupted',
  ]);
});

test.each(['auth', 'billing'])('%s trouble stops even an autopilot that waits', (kind) => {
  const board = night();
  ran(board, { kind });
  expect([groupOf(board, 'a'), board.autopilot.on, needsWaker(board)]).toEqual(['ready', false, false]);
});

test('an overloaded service is waited for unasked, for about an hour', () => {
  const board = night({});
  let at = NOW;
  for (ran(board, { kind: 'overloaded' }); board.autopilot.on; ran(board, { kind: 'overloaded' }, { at }))
    at = waitsOf(board, at)[0].until;
  expect(Math.round((at - NOW) / MINUTE)).toBe(55);
  expect([groupOf(board, 'a'), board.halt.cause.kind]).toEqual(['ready', 'overloaded']);
});

test('limits neither make nor break a row of faults, whatever the clock says', () => {
  const board = night(undefined, { a: {}, b: {}, c: {} });
  const faultAfter = (kind, id, at) => (
    ran(board, { kind }, { id, at }),
    repeatedFault(board.autopilot)?.kind
  );
  expect(['a', 'b', 'c'].map((id) => faultAfter('overloaded', id, NOW))).toEqual(Array(3).fill(undefined));
  expect([faultAfter('agent', 'a', NOW), faultAfter('agent', 'b', 2), faultAfter('quota', 'c', 1)]).toEqual(
    Array(3).fill(undefined),
  );
  expect(faultAfter('agent', 'c', 0)).toBe('agent');
});

test('the counts are true when one card runs 50 times while the clock goes back', () => {
  const board = night();
  for (let at = 50; at > 0; at--) {
    ran(board, { kind: 'checks' }, { at, usage: { costUsd: 0.5 } });
    cardOf(board, 'a').status = 'open';
  }
  expect(digestFrom(board)).toMatchObject({ runs: 50, costUsd: 25 });
  expect(spentBudget(board, board.autopilot)).toBe('runs');
});

test('a killed run is started again twice, and only by an autopilot that waits', () => {
  const groupAfter = (board, kind = 'runner-died') => (ran(board, { kind }), groupOf(board, 'a'));
  const board = night();
  expect([groupAfter(board), groupAfter(board, 'quota'), groupAfter(board), groupAfter(board)]).toEqual([
    'ready',
    'ready',
    'ready',
    'attention',
  ]);
  expect(groupAfter(night({}))).toBe('attention');
});

test('the first agent that is free goes on, or else the first limit to end is waited for', () => {
  const board = night();
  const [, b] = [3, 1, 2].map((hours, index) =>
    noteLimit(board, 'abc'[index], { kind: 'quota', resetsAt: NOW + hours * HOUR }, NOW),
  );
  expect(firstFree(waitsOf(board, NOW), 'a', ['b', 'd', 'e'])).toBe('d');
  expect(firstFree(waitsOf(board, NOW), 'a', ['c', 'b'])).toBe(b);
});

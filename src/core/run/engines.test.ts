import { expect, test } from 'vitest';
import { cardOf } from '../board/board';
import { boardOf, groupOf, runStart } from '../board/fixtures/boards';
import { freeSlots } from './batch';
import { claim, endRun, entryFor } from './lifecycle';
import { firstFree, waitsOf } from './limits';
import { joinQueue, trainOn } from './train';

const HOUR = 3_600_000;
const LOST = { kind: 'engine-lost', detail: 'The connection was cut.' };
let count = 0;

const night = (choices = {}) => ({
  ...boardOf({ a: {}, b: {}, c: {}, d: {} }),
  autopilot: { on: true, runs: 0, costUsd: 0, choices: { engine: 'box', ...choices }, budget: {} },
});
const start = (board, id, engine, at = 0) =>
  claim(board, cardOf(board, id), runStart(`r${++count}`, { auto: true, engine }), { who: 'junro', at }).run;

function ran(board, cause, { id = 'a', at = 0, ...progress } = {}) {
  const run = Object.assign(start(board, id, 'box', at), progress);
  return endRun(board, run.id, { outcome: cause ? 'interrupted' : 'landed', cause }, at).run;
}

test('this machine and an engine count their slots apart', () => {
  const board = night();
  start(board, 'a', 'box');
  start(board, 'b', 'box');
  start(board, 'c', undefined);
  expect([freeSlots(board, { parallel: 3 }), freeSlots(board, { parallel: 3, engine: 'box' })]).toEqual([
    2, 1,
  ]);
});

test("a train holds the runs of one place, and keeps one of an engine's slots", () => {
  const board = night();
  for (const [id, engine] of [['a', 'box'], ['b'], ['c', 'box']]) {
    joinQueue(board, start(board, id, engine).id, id).ticket.waits = true;
  }
  expect(trainOn(board).map(({ card }) => card)).toEqual(['a', 'c']);
  expect([freeSlots(board, { parallel: 3 }), freeSlots(board, { parallel: 3, engine: 'box' })]).toEqual([
    3, 2,
  ]);
});

test('a usage limit holds the agent on its engine only', () => {
  const board = night({ waitForLimits: true });
  ran(board, { kind: 'quota' });
  expect(waitsOf(board, 1)).toMatchObject([{ agent: 'test', engine: 'box' }]);
  expect([waitsOf(board, 1, {}), waitsOf(board, 1, { engine: 'other' })]).toEqual([[], []]);
});

test.each([
  ['setup', 'author', 'box'],
  ['already-failing', 'check', 'box'],
  ['setup', 'commit', undefined],
  ['checks', 'check', undefined],
])('%s trouble in %s is put down to the engine %s', (kind, stage, engine) => {
  expect(ran(night(), { kind }, { stage }).cause.engine).toBe(engine);
});

test('a lost engine holds every agent, and uses no attempt', () => {
  const board = night({ fallback: ['spare'] });
  ran(board, LOST, { stage: 'author', attempt: 3 });
  expect(firstFree(waitsOf(board, 1), 'test', ['spare'])).toMatchObject({ engine: 'box', until: 5000 });
  expect(start(board, 'a', 'box').attempt).toBe(3);
});

test.each([
  [{}, 4],
  [{ waitForLimits: true }, 9],
])('with %o, autopilot stops at loss number %i, however far apart they are', (choices, last) => {
  const board = night(choices);
  let losses = 0;
  while (board.autopilot.on && losses < 50) ran(board, LOST, { at: ++losses * 2 * HOUR });
  expect([losses, groupOf(board, 'a')]).toEqual([last, 'ready']);
  expect(board.halt.cause).toMatchObject({ kind: 'engine-lost', engine: 'box' });
});

test('runs that are cut off together count once, and a result starts the count afresh', () => {
  const board = night();
  for (const id of ['a', 'b', 'c', 'd']) ran(board, LOST, { id });
  expect(board.limits).toMatchObject([{ times: 1 }]);
  ran(board, undefined, { at: HOUR });
  expect(board.limits).toEqual([]);
});

test.each([
  ['prepare', 'supervised', 'supervised'],
  ['author', 'supervised', 'supervised'],
  ['check', 'supervised', 'resumed'],
  ['land', 'supervised', 'resumed'],
  ['prepare', 'resumed', 'resumed'],
])('after a cut in %s of a %s run, the next is %s', (stage, mode, next) => {
  const board = night();
  ran(board, LOST, { stage, mode });
  expect(entryFor(cardOf(board, 'a'))).toBe(next);
});

test('a set-up that fails on the engine stops dispatch', () => {
  const board = night();
  ran(board, { kind: 'setup', command: 'npm ci' }, { stage: 'author' });
  expect(board.halt.cause.kind).toBe('setup');
});

import { expect, test } from 'vitest';
import { boardOf, runStart } from '../board/fixtures/boards';
import { answerQuestion } from '../board/replies';
import { beginRun, endRun } from '../run/lifecycle';
import { timelineOf } from './timeline';

const MINUTE = 60_000;
const landed = { outcome: 'landed' };
const asks = { outcome: 'question', question: { text: 'Which?', options: [] } };

function run(board, id, from, to, end = landed, auto = true) {
  const card = board.cards.find((each) => each.id === id);
  beginRun(board, card, runStart(`${id}${from}`, { auto }), { who: 'junro', at: from * MINUTE });
  if (to !== undefined) endRun(board, `${id}${from}`, end, to * MINUTE);
}

const timeline = (board) => timelineOf(board, () => true, 100 * MINUTE);
const waits = (board) =>
  Object.fromEntries(
    timeline(board).rows.map(({ card, waits }) => [
      card.id,
      waits.map(({ reason, id, from, to }) => `${id ?? reason} ${from / MINUTE}-${to / MINUTE}`),
    ]),
  );

test('a card waits first for its last prerequisite, and then for a slot', () => {
  const board = boardOf({ a: {}, b: {}, c: {}, d: {}, e: { after: ['a', 'b'] } });
  run(board, 'a', 0, 10);
  run(board, 'b', 0, 20);
  run(board, 'c', 10, 30);
  run(board, 'd', 20, 40);
  run(board, 'e', 30, 50);
  expect(waits(board)).toEqual({
    a: [],
    b: [],
    c: ['slot 0-10'],
    d: ['slot 0-20'],
    e: ['b 0-20', 'slot 20-30'],
  });
  expect(timeline(board)).toMatchObject({ from: 0, to: 50 * MINUTE, mostAtOnce: 2 });
});

test('a question waits for the person until it is answered, and only then for a slot', () => {
  const board = boardOf({ a: {}, b: {} });
  run(board, 'a', 0, 5, asks);
  run(board, 'b', 5, 30);
  answerQuestion(board, 'a', 'This', { who: 'person', at: 20 * MINUTE });
  run(board, 'a', 30, 35);
  expect(waits(board).a).toEqual(['person 5-20', 'slot 20-30']);
  expect(timeline(board).mostAtOnce).toBe(1);
});

test('a card that the person sent by hand waited for them, whatever else ran', () => {
  const board = boardOf({ a: {}, b: {} });
  run(board, 'a', 0, 30);
  run(board, 'b', 10, 20, landed, false);
  expect(waits(board).b).toEqual(['person 0-10']);
});

test('an open question and the card behind it wait to the end, which a live run moves', () => {
  const board = boardOf({ behind: { after: ['a'] }, a: {}, b: {}, idle: {} });
  run(board, 'a', 0, 5, asks);
  run(board, 'b', 0, undefined);
  expect(Object.entries(waits(board))).toEqual([
    ['a', ['person 5-100']],
    ['b', []],
    ['behind', ['a 0-100']],
  ]);
});

test('no run gives no timeline, and a clock that was set back gives no negative time', () => {
  const board = boardOf({ a: {} });
  expect(timeline(board)).toBeUndefined();
  run(board, 'a', 10, 5);
  expect(timeline(board)).toMatchObject({ from: 10 * MINUTE, to: 10 * MINUTE });
});

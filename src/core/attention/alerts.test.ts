import { expect, test } from 'vitest';
import { boardOf, person, runStart } from '../board/fixtures/boards';
import { beginRun, endRun } from '../run/lifecycle';
import { takeAlerts } from './alerts';
import { takeNotices } from './notices';

let clock = 2000;

function begin(board, id, more = {}) {
  const card = board.cards.find((each) => each.id === id);
  return beginRun(board, card, runStart(`run${++clock}`, more), person).run.id;
}
const end = (board, id, outcome, kind = undefined, more = {}) =>
  endRun(board, begin(board, id, more), { outcome, cause: kind && { kind } }, ++clock);
const told = (board, moreToCome = false) =>
  takeAlerts(board, moreToCome).map(({ event, cards, halt }) =>
    [event, ...cards.map(({ id }) => id), ...(halt ? ['halt'] : [])].join(' '),
  );
const onAutopilot = (board) =>
  Object.assign(board, {
    autopilot: { on: true, since: 0, runs: 0, costUsd: 0, choices: { agent: 'a', parallel: 1 }, budget: {} },
  });

test('a need is told once, whatever the editor has shown, and again when it is new', () => {
  const board = boardOf({ a: {}, b: {} });
  begin(board, 'b');
  end(board, 'a', 'question');
  takeNotices(board, { others: new Set(), returned: false, hereAt: ++clock });
  expect([told(board), told(board)]).toEqual([['attention a'], []]);
  board.cards[0].paused = true;
  expect(told(board)).toEqual([]);
  board.cards[0].paused = undefined;
  expect(told(board)).toEqual([]);
  end(board, 'a', 'question');
  expect(told(board)).toEqual(['attention a']);
});

test('the night goes on while autopilot has a ready card, and ends once', () => {
  const board = onAutopilot(
    boardOf({ a: {}, b: { after: ['a'] }, c: { unapproved: true, origin: { kind: 'followUp' } } }),
  );
  expect(told(board)).toEqual([]);
  end(board, 'a', 'landed');
  expect(told(board)).toEqual([]);
  end(board, 'b', 'landed');
  expect([told(board), told(board)]).toEqual([['finished a b'], []]);
  end(board, 'c', 'landed');
  expect(told(board)).toEqual(['finished c']);
});

test('a night that waits out a limit has not ended, and needs nobody', () => {
  const board = onAutopilot(boardOf({ a: {} }));
  board.autopilot.choices.waitForLimits = true;
  end(board, 'a', 'failed', 'quota', { auto: true });
  expect(told(board)).toEqual([]);
  end(board, 'a', 'landed', undefined, { auto: true });
  expect(told(board)).toEqual(['finished a']);
});

test('a halt needs the person, and the night ends when the last run does', () => {
  const board = onAutopilot(boardOf({ a: {}, b: {} }));
  const last = begin(board, 'b');
  end(board, 'a', 'failed', 'auth');
  expect(told(board)).toEqual(['attention halt']);
  endRun(board, last, { outcome: 'failed', cause: { kind: 'auth' } }, ++clock);
  expect(told(board)).toEqual(['finished a b']);
});

test('a card that autopilot cannot start needs the person, and does not keep the night open', () => {
  const board = onAutopilot(boardOf({ a: {}, b: { obstacle: 'Its folder is in the way.' } }));
  end(board, 'a', 'landed');
  expect(told(board)).toEqual(['attention b', 'finished a']);
});

test('a command with more cards to send has not finished', () => {
  const board = boardOf({ a: {} });
  end(board, 'a', 'landed');
  expect([told(board, true), told(board)]).toEqual([[], ['finished a']]);
});

test('nothing is told of what the person stopped, accepted or asked', () => {
  const board = boardOf({ a: {}, b: {}, c: { workflow: 'research' } });
  end(board, 'a', 'interrupted', 'stopped');
  end(board, 'b', 'landed', undefined, { mode: 'accepted' });
  end(board, 'c', 'reported', undefined, { workflow: 'research', edits: false });
  expect(told(board)).toEqual([]);
});

import { expect, test } from 'vitest';
import { boardOf } from '../board/fixtures/boards';
import { isAnswerVisible, renameOrigins, threadsOf } from './threads';

const on = (path, line = 1) => ({ kind: 'selection', path, lines: [line, line], text: 'x' });

test('follow-ups join their thread in the order asked, and the newest says where it is', () => {
  const board = boardOf({
    t10: { origin: on('a.js', 7), thread: 't9' },
    t9: { origin: on('a.js') },
    t11: { origin: { kind: 'plan', id: 'p' } },
    t12: { origin: { kind: 'plan', id: 'p', lines: [1, 2] } },
    t13: { origin: on('a.js'), status: 'archived' },
  });
  const threads = threadsOf(board);
  expect(threads.map(({ cards }) => cards.map(({ id }) => id))).toEqual([['t9', 't10'], ['t11']]);
  expect(threads[0].origin.lines).toEqual([7, 7]);
});

test('renaming a folder moves the origins in it, and none that only begin alike', () => {
  const board = boardOf({ a: { origin: on('src/a.js') }, b: { origin: on('src2/a.js') } });
  renameOrigins(board, 'src', 'lib');
  expect(board.cards.map(({ origin }) => origin.path)).toEqual(['lib/a.js', 'src2/a.js']);
});

test("an archived question and a plan's research card have a thread only on request", () => {
  const board = boardOf({
    a: { origin: on('a.js'), status: 'archived' },
    b: { origin: { kind: 'plan', id: 'p', lines: [1, 2] } },
  });
  expect(threadsOf(board)).toEqual([]);
  expect(threadsOf(board, new Set(['a', 'b'])).map(({ id }) => id)).toEqual(['a', 'b']);
});

test.each([
  ['the lines end at the bottom edge', 1, [[1, 30]], false],
  ['the lines are below the screen', 1, [[1, 20]], false],
  ['the lines have been scrolled past', 1, [[31, 60]], false],
  [
    'the lines are folded away',
    1,
    [
      [1, 25],
      [40, 60],
    ],
    false,
  ],
  ['text shows below the thread', 2, [[10, 31]], true],
  ['a long first answer begins near the top', 1, [[28, 30]], true],
  ['a follow-up may be below the screen', 2, [[28, 30]], false],
])('whether the answer under line 30 is seen when %s', (_, questions, visible, expected) => {
  expect(isAnswerVisible(30, questions, visible)).toBe(expected);
});

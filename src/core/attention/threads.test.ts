import { expect, test } from 'vitest';
import { boardOf } from '../board/fixtures/boards';
import { renameOrigins, threadsOf } from './threads';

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

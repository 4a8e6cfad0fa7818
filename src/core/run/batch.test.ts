import { expect, test } from 'vitest';
import { idsOf } from '../board/edits';
import { boardOf, runStart } from '../board/fixtures/boards';
import { pickBatch } from './batch';
import { namedFiles } from './named-files';

function pick(cards, rules = {}) {
  const board = boardOf(cards);
  const ready = board.cards.filter(({ status }) => status === 'open');
  const { start, heldBack } = pickBatch(board, ready, {
    parallel: 2,
    git: true,
    edits: (card) => card.workflow !== 'research',
    ...rules,
  });
  return { start: idsOf(start), heldBack };
}
const running = (more = {}) => ({ status: 'running', runs: [runStart('r', more)] });

test('the free slots are filled in rank order, and a claim takes none', () => {
  expect(pick({ a: running(), b: running({ mode: 'claimed' }), c: {}, d: {} }).start).toEqual(['c']);
});

test('of two cards that name one file, the later is held back and the next takes its slot', () => {
  expect(pick({ a: { body: 'Edit src/user.ts' }, b: { title: '`user.ts`に追加' }, c: {} })).toEqual({
    start: ['a', 'c'],
    heldBack: [{ id: 'b', why: 'same-file', other: 'a', file: 'user.ts' }],
  });
});

test('research, and files that only share a name, hold nothing back', () => {
  const cards = {
    a: { body: 'a/index.ts' },
    b: { body: 'b/index.ts' },
    c: { body: 'a/index.ts', workflow: 'research' },
  };
  expect(pick(cards, { parallel: 3 }).start).toEqual(['a', 'b', 'c']);
});

test.each([
  ['Change ./src/app.tsx, then README.md.', ['src/app.tsx', 'README.md']],
  ['ｓｒｃ／ｄｂ．ｐｙを直す', ['src/db.py']],
  ['src\\win\\main.cs', ['src/win/main.cs']],
  ['Use Next.js 14.2, e.g. as on https://example.com/guide.html', []],
])('%s names %j', (body, files) => expect(namedFiles({ title: '', body })).toEqual(files));

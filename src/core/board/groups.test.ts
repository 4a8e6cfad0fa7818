import { expect, test } from 'vitest';
import { boardOf, groupOf } from './fixtures/boards';
import { grouped } from './groups';

test.each([
  ['done', 'ready'],
  ['archived', 'ready'],
  ['open', 'blocked'],
  ['running', 'blocked'],
  ['attention', 'blocked'],
])('after a prerequisite that is %s, a card is %s', (status, group) => {
  expect(groupOf(boardOf({ schema: { status }, api: { after: ['schema'] } }), 'api')).toBe(group);
});

test('all prerequisites must be met, and the card names those that are not', () => {
  const board = boardOf({ a: { status: 'done' }, b: {}, c: { after: ['a', 'b'] } });
  expect(grouped(board).blocked).toMatchObject([{ card: { id: 'c' }, waitingFor: ['b'] }]);
});

test('a pause outlasts the prerequisites', () => {
  expect(groupOf(boardOf({ a: { status: 'done' }, b: { after: ['a'], paused: true } }), 'b')).toBe('paused');
});

test('a deleted prerequisite is never taken for a met one', () => {
  expect(groupOf(boardOf({ b: { after: ['gone'] } }), 'b')).toBe('missing');
});

test('a card paused in mid-run is running until the run ends', () => {
  expect(groupOf(boardOf({ a: { status: 'running', paused: true } }), 'a')).toBe('running');
});

import { expect, test } from 'vitest';
import { boardOf, runStart } from '../board/fixtures/boards';
import { expectsMore } from './train';

const running = (id, more) => ({ status: 'running', runs: [{ ...runStart(id), ...more }] });
const waiting = (number, more) =>
  running(`w${number}`, { stage: 'land', step: 'queued', ticket: { commit: 'c', number, ...more } });
const checking = running('c', { stage: 'check', step: 'checks' });

test('a train waits for a card that is being checked, but not for an author or a reviewer', () => {
  const expects = (other) => expectsMore(boardOf({ a: waiting(1), other }));
  expect(expects(checking)).toBe(true);
  expect(expects(running('r', { stage: 'author', step: 'agent' }))).toBe(false);
  expect(expects(running('r', { stage: 'review', step: 'review' }))).toBe(false);
  expect(expects(waiting(2))).toBe(false);
});

test('a full train waits for nobody, and neither does a card that lands alone', () => {
  const full = Object.fromEntries(Array.from({ length: 16 }, (_, index) => [`w${index}`, waiting(index)]));
  expect(expectsMore(boardOf({ ...full, checking }))).toBe(false);
  expect(expectsMore(boardOf({ a: waiting(1, { alone: true }), checking }))).toBe(false);
});

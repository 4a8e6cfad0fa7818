import { screen } from '@testing-library/preact';
import { expect, test } from 'vitest';
import { posted } from '../fixtures/editor';
import { button, openPanel, press, send, sendBoard, texts } from '../fixtures/panel';

const titlesUnder = (heading) => texts('.card-title', screen.getByLabelText(heading));

test('the lanes show what can start and what waits for what, with paused cards apart', () => {
  openPanel('route', [
    { id: 'a' },
    { id: 'b' },
    { id: 'c', after: ['a', 'b'] },
    { id: 'd', group: 'paused' },
  ]);
  expect(titlesUnder('Can Run in Parallel')).toEqual(['Card a', 'Card b']);
  expect(titlesUnder('Waiting')).toEqual(['Card c']);
  expect(texts('.waits')).toEqual(['after a, b']);
  expect(titlesUnder('paused')).toEqual(['Card d']);
});

test('cards that land come first and in order, each with its place instead of an old line of its log', () => {
  const running = (id, step, place = undefined) => ({
    id,
    group: 'running',
    run: { id, agent: 'claude', step, place, startedAt: 0, usage: '', actions: [] },
  });
  openPanel('route', [
    running('a', 'working'),
    running('b', 'number 2 to land, waiting for c', 2),
    running('c', 'landing', 1),
  ]);
  send({ type: 'activity', activity: { a: 'Edit cart.ts', b: '✓ test', c: '$ npm test' } });
  expect(titlesUnder('In Progress')).toEqual(['Card c', 'Card b', 'Card a']);
  expect(texts('.note')).toEqual(['landing', 'number 2 to land, waiting for c']);
  expect(texts('.activity')).toEqual(['$ npm test', 'Edit cart.ts']);
});

test('a done card needs the person only until it is read', () => {
  openPanel('route', [{ id: 'a', group: 'done', unread: true }]);
  expect(titlesUnder('Needs You')).toEqual(['Card a']);
  sendBoard([{ id: 'a', group: 'done' }]);
  expect(screen.queryByLabelText('Needs You')).toBeNull();
  expect(titlesUnder('done')).toEqual(['Card a']);
});

test("a card's button runs its command on that card", () => {
  openPanel('route', [{ id: 'a' }, { id: 'b', action: { command: 'sendCard', label: 'Send to Agent' } }]);
  press('Send to Agent');
  expect(posted).toContainEqual({ type: 'run', command: 'sendCard', id: 'b' });
});

test('Send Ready Cards is disabled until a card is ready', () => {
  openPanel('route', [{ id: 'a', group: 'paused' }]);
  expect(button('Send Ready Cards').disabled).toBe(true);
  sendBoard([{ id: 'a' }]);
  expect(button('Send Ready Cards').disabled).toBe(false);
});

test('a long lane is drawn a page at a time', () => {
  openPanel(
    'route',
    Array.from({ length: 1000 }, (_, n) => ({ id: `c${n}` })),
  );
  expect(titlesUnder('Can Run in Parallel')).toHaveLength(15);
  press('Show More (985 left)');
  expect(titlesUnder('Can Run in Parallel')).toHaveLength(30);
});

test('markup in a title or a note stays text', () => {
  const markup = '<img src=x><b>Bold</b> [Quit](command:workbench.action.quit)';
  openPanel('route', [{ id: 'a', title: markup, note: markup }]);
  expect(texts('.card-title, .note')).toEqual([markup, markup]);
  expect(document.querySelector('img, b, a')).toBeNull();
});

import { fireEvent, screen } from '@testing-library/preact';
import { expect, test } from 'vitest';
import { posted } from '../fixtures/editor';
import { field, openPanel, send, texts, type } from '../fixtures/panel';

const CARDS = [
  { id: 'a' },
  { id: 'b', after: ['a'], title: 'Filter by tag' },
  { id: 'c', after: ['b'] },
  { id: 'd', after: ['a'], group: 'done' },
];
const SEARCH = 'Find a card by id or title';
const nodes = (look = '') => texts(`.node${look} .id`);
const node = (id) => document.querySelector(`.node[data-id="${id}"]`);

test('the critical path is marked', () => {
  openPanel('graph', CARDS, { criticalPath: ['a', 'b', 'c'] });
  expect(nodes('.critical')).toEqual(['a', 'b', 'c']);
  expect(document.querySelectorAll('.critical .edge')).toHaveLength(2);
});

test('a search ignores width and case, and Enter highlights what the card waits for and releases', () => {
  openPanel('graph', CARDS);
  type(SEARCH, 'ＦＩＬＴＥＲ');
  expect(nodes('.found')).toEqual(['b']);
  fireEvent.keyDown(field(SEARCH), { key: 'Enter' });
  expect(nodes('.lit')).toEqual(['a', 'b', 'c']);
  expect(nodes('.faded')).toEqual(['d']);
});

test('done cards can be hidden', () => {
  openPanel('graph', CARDS);
  fireEvent.change(screen.getByText('Show done'), { target: { checked: false } });
  expect(nodes()).toEqual(['a', 'b', 'c']);
});

test('P makes the next card that is pressed a prerequisite, unless Escape comes first', () => {
  openPanel('graph', CARDS);
  const links = () => posted.filter(({ type }) => type === 'link');
  fireEvent.keyDown(node('c'), { key: 'p' });
  fireEvent.keyDown(node('c'), { key: 'Escape' });
  fireEvent.click(node('d'));
  expect(links()).toEqual([]);
  fireEvent.keyDown(node('c'), { key: 'p' });
  fireEvent.click(node('d'));
  expect(links()).toEqual([{ type: 'link', id: 'c', after: 'd', linked: true }]);
});

test('a refused cycle is drawn whole, with the link that was asked for', () => {
  openPanel('graph', CARDS);
  send({ type: 'refused', message: 'That would make a cycle.', loop: ['a', 'c', 'b', 'a'] });
  expect(nodes('.refused')).toEqual(['a', 'b', 'c']);
  expect(document.querySelectorAll('.refused .edge')).toHaveLength(3);
});

test('of a large board the graph draws a part, says so, and finds the rest', () => {
  openPanel(
    'graph',
    Array.from({ length: 1000 }, (_, n) => ({ id: `c${n}`, after: n ? [`c${n - 1}`] : [] })),
  );
  expect(texts('.legend')[0]).toContain('Showing 200 of 1000 cards');
  expect(node('c900')).toBeNull();
  type(SEARCH, 'c900');
  expect(nodes('.found')).toEqual(['c900']);
  expect(nodes()).toHaveLength(200);
});

import { fireEvent, render, screen } from '@testing-library/preact';
import { expect, test } from 'vitest';
import { posted } from '../fixtures/editor';
import { review } from '../state';
import { ReviewTab } from './review-tab';

const result = {
  runId: 'r1',
  summary: 'It works.',
  facts: '',
  reviewer: '',
  proof: [],
  assumptions: [],
  noticed: [],
  worthALook: [],
};
const card = (id, kind, more = {}) => ({
  id,
  title: `Card ${id}`,
  kind,
  tags: [],
  results: [{ ...result, ...more }],
  actions: [{ command: 'reviewChanges', label: 'Review Changes' }],
});
const asking = { ...card('q', 'question'), results: [], question: { text: 'Which?', options: ['Yen'] } };
const head = (id) => screen.getByText(`Card ${id}`).closest('button');

function show(cards, needs = []) {
  review.value = { totals: 'Totals', needs, plans: [{ id: '', title: 'Results', progress: '', cards }] };
  return render(<ReviewTab board={{ autopilot: {}, unapplied: { branch: 'main', cards: 1, files: 1 } }} />);
}

test('the extension is told while the tab is shown', () => {
  show([]).unmount();
  expect(posted).toEqual([true, false].map((shown) => ({ type: 'reviewShown', shown })));
});

test('a card that is worth a look is unfolded, and another unfolds when asked', () => {
  show([
    card('a', 'worth-a-look', { worthALook: ['New dependency: x'] }),
    card('b', 'landed', { assumptions: ['Tax is 10%.'] }),
  ]);
  expect(screen.queryByText('New dependency: x')).not.toBeNull();
  expect(screen.queryByText('Tax is 10%.')).toBeNull();
  fireEvent.click(head('b'));
  expect(screen.queryByText('Tax is 10%.')).not.toBeNull();
});

test('evidence opens its line, and the text around it stays text', () => {
  const evidence = 'See src/a.ts:4 and <b>b.ts:9</b>.';
  const { container } = show([
    card('a', 'worth-a-look', { proof: [{ holds: true, text: 'Sorts', evidence }] }),
  ]);
  expect(container.querySelector('.points').textContent).toBe(`Sorts — ${evidence}`);
  fireEvent.click(screen.getByText('src/a.ts:4'));
  expect(posted.at(-1)).toEqual({
    type: 'openLine',
    cited: { id: 'a', runId: 'r1', path: 'src/a.ts', line: 4 },
  });
});

test('keys move between cards and open a diff, except while an answer is typed', () => {
  show([card('a', 'landed')], [asking]);
  head('q').focus();
  for (const key of ['j', 'd']) fireEvent.keyDown(screen.getByText('Your answer'), { key });
  expect(document.activeElement).toBe(head('q'));
  expect(posted).toHaveLength(1);
  fireEvent.keyDown(head('q'), { key: 'ArrowDown' });
  fireEvent.keyDown(document.activeElement, { key: 'd' });
  expect(posted.at(-1)).toEqual({ type: 'run', command: 'reviewChanges', id: 'a' });
});

test('200 cards are drawn a page at a time', () => {
  const { container } = show(Array.from({ length: 200 }, (_, index) => card(`c${index}`, 'landed')));
  expect(container.querySelectorAll('.review-item')).toHaveLength(40);
  expect(screen.queryByText('Show More (160 left)')).not.toBeNull();
});

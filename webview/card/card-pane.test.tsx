import { fireEvent, screen } from '@testing-library/preact';
import { expect, test } from 'vitest';
import { posted } from '../fixtures/editor';
import { choose, field, openPanel, press, send, sendDetail, texts, type } from '../fixtures/panel';

function openCard(detail = {}) {
  openPanel('route', [{ id: 'a' }, { id: 'b', after: ['a'] }, { id: 'c' }]);
  send({ type: 'show', id: 'b' });
  sendDetail({ id: 'b', ...detail });
  posted.length = 0;
}

test('a save sends only the fields that were typed in', () => {
  openCard();
  type('Done when', 'One\nTwo');
  press('Save');
  expect(posted).toEqual([{ type: 'edit', id: 'b', changes: { doneWhen: ['One', 'Two'] } }]);
});

test('text that is typed while a save is on its way stays unsaved', () => {
  openCard();
  type('Title', 'First');
  press('Save');
  type('Goal', 'Later');
  sendDetail({ id: 'b', title: 'First' });
  send({ type: 'edited', id: 'b', changes: { title: 'First' } });
  press('Save');
  expect(posted.at(-1)).toEqual({ type: 'edit', id: 'b', changes: { body: 'Later' } });
});

test('a half-typed title outlives an outside edit, with a warning, and Cancel shows theirs', () => {
  openCard();
  type('Title', 'Mine');
  sendDetail({ id: 'b', title: 'Theirs', body: 'Their goal' });
  expect([field('Title').value, field('Goal').value]).toEqual(['Mine', 'Their goal']);
  expect(texts('.remark')[0]).toContain('Saving replaces: Theirs');
  press('Cancel');
  expect(field('Title').value).toBe('Theirs');
});

test('Enter saves a title, but not during IME conversion', () => {
  openCard();
  type('Title', 'たぐ');
  fireEvent.keyDown(field('Title'), { key: 'Enter', isComposing: true });
  expect(posted).toEqual([]);
  fireEvent.keyDown(field('Title'), { key: 'Enter' });
  expect(posted).toEqual([{ type: 'edit', id: 'b', changes: { title: 'たぐ' } }]);
});

test('the workflow and the prerequisites are changed at once', () => {
  openCard();
  choose('Workflow', 'test');
  press('Add Prerequisite');
  expect(texts('.picker-list .id')).toEqual(['c']);
  fireEvent.keyDown(field('Find a card by id or title'), { key: 'Enter' });
  press('Remove prerequisite a');
  expect(posted).toEqual([
    { type: 'edit', id: 'b', changes: { workflow: 'test' } },
    { type: 'link', id: 'b', after: 'c', linked: true },
    { type: 'link', id: 'b', after: 'a', linked: false },
  ]);
});

test('the brief is fetched when it is unfolded, and the history says who did what', async () => {
  openCard({ history: [{ at: 0, who: 'You', what: 'Edited: Workflow' }] });
  const longText = { kind: 'brief', id: 'b' };
  const fold = screen.getByText('Brief for the next run').parentElement;
  fold.open = true;
  fireEvent(fold, new Event('toggle'));
  await expect.poll(() => posted).toEqual([{ type: 'read', longText }]);
  send({ type: 'longText', longText, text: '# Goal' });
  expect(texts('pre')).toEqual(['# Goal']);
  expect(texts('.history li')[0]).toMatch(/^Edited: WorkflowYou/);
});

test("an option of an agent's question only fills in the answer", () => {
  openCard({ question: { text: 'Which database?', options: ['SQLite', 'Postgres'] } });
  press('SQLite');
  expect(posted).toEqual([]);
  press('Answer');
  expect(posted).toEqual([{ type: 'answer', id: 'b', text: 'SQLite' }]);
});

test('Escape closes the pane, and the card is marked while it has unsaved text', () => {
  openCard();
  type('Goal', 'Half');
  fireEvent.keyDown(field('Goal'), { key: 'Escape' });
  expect(document.querySelector('.pane')).toBeNull();
  expect(texts('[data-id="b"] .tag')).toEqual(['Not saved yet']);
});

test("a card shows its prerequisites' reasons, its expected files and why it is paused", () => {
  openCard({ reasons: { a: 'It reads the table' }, files: ['src/api.ts'], hold: 'Paused as optional' });
  expect(texts('[aria-label="Prerequisites"] li')[0]).toContain('It reads the table');
  expect(texts('[aria-label="Expected files"] li')).toEqual(['src/api.ts']);
  expect(texts('.pane .quote')).toEqual(['Paused as optional']);
});

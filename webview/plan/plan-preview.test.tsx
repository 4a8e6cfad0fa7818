import { fireEvent, screen } from '@testing-library/preact';
import { expect, test } from 'vitest';
import { loadWorkflows } from '../../src/app/config/workflows';
import { splitPlan } from '../../src/core/plan/split';
import { suggestWorkflow } from '../../src/core/workflow/suggest';
import { previewOf } from '../../src/extension/panel/preview-view';
import { posted } from '../fixtures/editor';
import { button, field, openPanel, press, send, texts, type } from '../fixtures/panel';

const PLAN = `# Shop

Here is what I suggest.

## Constraints
- Never add a dependency

## Step 1: Build the cart

## Step 2: Build checkout
Depends on: Step 1

## Step 3: Build receipts
Depends on: Step 2, Step 9

## Step 4: Write tests for checkout

## Step 5: Build the mascot
`;
const workflows = await loadWorkflows(__dirname);
const suggest = (title, body) => suggestWorkflow(title, body, workflows);
const draft = splitPlan(PLAN, { keepSteps: true, suggest });
const { key } = draft.cards[1];

function openPreview(changes = {}) {
  openPanel('plan');
  send({ type: 'preview', preview: previewOf({ draft: { ...draft, ...changes } }) });
  posted.length = 0;
}
const open = (title) => fireEvent.click(screen.getByText(title, { selector: '.card-title' }));

test('the preview shows where each link came from, and what made no card', () => {
  openPreview();
  const [, checkout, receipts, tests] = texts('.card.draft');
  expect(checkout).toContain('after 1Depends on: Step 1');
  expect(receipts).toContain('not in the plan');
  expect(tests).toMatch(/asks for work on tests.*inferred/);
  expect(texts('.drafts details li').join()).toMatch(/Never add a dependency[^]*what I suggest/);
});

test('selecting a card highlights its passage and its node', () => {
  openPreview();
  open('Build checkout');
  expect(texts('.passage.selected')[0]).toContain('Step 2: Build checkout');
  expect(texts('.node.selected .id')).toEqual(['2']);
});

test('a title that is still being typed is renamed before the plan is saved', () => {
  openPreview();
  open('Build checkout');
  type('Title', 'Build payment');
  press('Save Cards');
  expect(posted).toEqual([
    { type: 'editDraft', edit: { kind: 'rename', key, title: 'Build payment' } },
    { type: 'savePlan', asNew: false },
  ]);
});

test.each([
  ['too long', 'x'.repeat(501)],
  ['empty', ' '],
])('a title that is %s stays in its field, and stops the save until it is corrected', (_, title) => {
  openPreview();
  open('Build checkout');
  type('Title', title);
  fireEvent.keyDown(field('Title'), { key: 'Enter' });
  open('Build receipts');
  press('Save Cards');
  expect(posted).toEqual([]);
  expect(screen.getByRole('alert').textContent).toContain('Card 2 needs a title of 1 to 500 characters');
  open('Build checkout');
  expect(field('Title').value).toBe(title);
  type('Title', 'x'.repeat(500));
  expect(screen.queryByRole('alert')).toBeNull();
  expect(button('Save Cards').disabled).toBe(false);
});

test('a refused title can be given up for the old one', () => {
  openPreview();
  open('Build checkout');
  type('Title', '');
  press('Keep the Old Title');
  expect(field('Title').value).toBe('Build checkout');
  press('Save Cards');
  expect(posted).toEqual([{ type: 'savePlan', asNew: false }]);
});

test("Edit Text puts the plan's text back in the paste area", () => {
  openPreview();
  press('Edit Text');
  send({ type: 'preview' });
  expect(field('Plan text').value).toBe(PLAN);
});

test("the planner's reasons, files, holds, contradictions and context are shown", () => {
  const [cart, checkout] = draft.cards;
  const links = [{ key: cart.key, inferred: true, evidence: '', reason: 'It reads the total' }];
  openPreview({
    cards: [
      { ...cart, hold: 'person' },
      { ...checkout, links, files: ['src/pay.ts'], hold: 'optional' },
    ],
    context: 'A shop for tea.',
    contradictions: [{ text: 'Step 9 does not exist', passages: [[14, 14]] }],
  });
  const [first, second] = texts('.card.draft');
  expect(first).toMatch(/For a person.*saved paused/);
  expect(second).toMatch(/Optional.*after 1It reads the total.*src\/pay.ts/);
  expect(texts('.contradictions li')).toEqual(['Step 9 does not existDepends on: Step 2, Step 9']);
  expect(texts('.drafts details').join()).toContain('Context for every briefA shop for tea.');
});

test('another level is one click away', () => {
  openPreview({
    level: 1,
    levels: [
      { cards: 5, examples: ['Cart'] },
      { cards: 9, examples: ['Model'] },
    ],
  });
  press('Cards: 5');
  press('Cards: 9');
  expect(posted).toEqual([{ type: 'chooseLevel', level: 2 }]);
});

test.each([
  ['Improve My Plans', 'agree'],
  ['Not Now', 'dismiss'],
  ['Never', 'never'],
])('the question about a paid call leaves the cards in view, and %s answers it', (label, answer) => {
  openPreview();
  send({ type: 'planner', planner: { state: 'asking', agent: 'claude' } });
  expect(texts('.plan .banner')[0]).toContain('paid call');
  expect(texts('.card.draft')).toHaveLength(5);
  press(label);
  expect(posted).toEqual([{ type: 'answerPlanner', answer }]);
});

test('the plan can be saved while the planner works, and a half-typed title counts as an edit', () => {
  openPreview();
  send({ type: 'planner', planner: { state: 'working', agent: 'claude', activity: 'Read a.ts' } });
  expect(button('Save Cards').disabled).toBe(false);
  open('Build checkout');
  type('Title', 'Build pay');
  send({ type: 'planned' });
  expect(posted).toEqual([{ type: 'takeIfUntouched', typing: true }]);
});

test('Ctrl+Z and Ctrl+Shift+Z undo and redo, except in a text field', () => {
  openPreview();
  open('Build checkout');
  fireEvent.keyDown(field('Title'), { key: 'z', ctrlKey: true });
  fireEvent.keyDown(document.body, { key: 'z', ctrlKey: true });
  fireEvent.keyDown(document.body, { key: 'Z', ctrlKey: true, shiftKey: true });
  expect(posted).toEqual([{ type: 'undoPreview' }, { type: 'redoPreview' }]);
});

test("a clash shows both versions, and the plan's can be chosen", () => {
  const clash = { key, field: 'title', mine: 'Mine', plan: 'Theirs', chosen: 'mine' };
  openPreview({ revision: { planId: 'p', title: 'Shop', open: [], clashes: [clash], doubtful: false } });
  expect(screen.getByLabelText('Yours: Mine').checked).toBe(true);
  fireEvent.click(screen.getByLabelText("The plan's: Theirs"));
  expect(posted).toEqual([
    { type: 'editDraft', edit: { kind: 'choose', key, field: 'title', side: 'plan' } },
  ]);
});

import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createSample } from '../../scripts/demo/sample';
import { junroIn, Panel } from './support/panel';
import { useEditor } from './support/use-editor';

const PLAN = `# Shop

Here is what I suggest.

## Constraints
- Never add a dependency

## Step 1: Build the cart
- Add the cart model
- Add the cart page

## Step 2: Build checkout
Depends on: Step 1

## Step 3: Build receipts
Depends on: Step 2, Step 9

## Step 4: Write tests for checkout

## Step 5: Build the mascot
`;

/** Never answers a text that asks it to dawdle, fails on a mascot, and divides anything else in two. */
const REFINER = `const brief = require('fs').readFileSync(0, 'utf8');
if (brief.includes('dawdle')) setInterval(() => {}, 1000);
else if (brief.includes('mascot')) { console.error('out of tea'); process.exit(1); }
else console.log(JSON.stringify({ title: 'Halves', cards: [{ id: 1, title: 'Add the first half' }, { id: 2, title: 'Add the second half', after: [1] }] }));`;

const editor = useEditor();
let sample, window, panel: Panel;
const drafts = () => panel.titles('Cards');
const saved = async () => {
  const { ready, blocked } = await junroIn(sample.folder, 'list');
  return [...ready, ...blocked];
};
const press = (name) => panel.button(name).click();
/** The board changes before the panel has finished with a save, which ends by showing the Route tab. */
async function save(button) {
  await press(button);
  await expect.poll(() => panel.tab('Route').getAttribute('aria-selected')).toBe('true');
}
const open = (title) => panel.card(title).locator('.card-head').click();
async function splitClipboard(text) {
  await window.setClipboard(text);
  await window.runCommand('Junro: Split Plan from Clipboard');
}

beforeAll(async () => {
  sample = await createSample();
  const agents = { demo: { command: ['node', '-e', REFINER] } };
  await writeFile(join(sample.folder, '.junro/config.json'), JSON.stringify({ agents }));
  window = await editor().open(sample.folder);
  panel = new Panel(window);
});
afterAll(() => sample?.remove());

test('a failed refinement leaves the offline cards, and nothing is saved', async () => {
  await splitClipboard(PLAN);
  await expect.poll(drafts).toHaveLength(5);
  await press('Refine with Agent');
  await panel.body.getByRole('status').getByText('out of tea').waitFor();
  expect(await drafts()).toHaveLength(5);
  expect(await saved()).toEqual([]);
});

test('cards are renamed, dropped, split, merged and relinked, and a cycle is refused', async () => {
  await open('Build the mascot');
  await press('Drop');
  await open('Build the cart');
  await panel.pickCard('Add Prerequisite', 'receipts');
  expect(await panel.refusal()).toContain('1 → 2 → 3 → 1');
  expect(await panel.violations()).toEqual([]);
  await press('Split into 2 Cards');
  await open('Build checkout');
  await panel.pickCard('Merge With', 'receipts');
  await expect.poll(drafts).toHaveLength(4);
  await panel.field('Title').fill('Build payment');
  await open('Write tests');
  await panel.choose('Workflow', 'docs');
  await panel.pickCard('Add Prerequisite', 'model');
  await panel.button('Remove prerequisite 3', panel.card('Write tests')).click();
  await expect
    .poll(() => panel.card('Write tests').locator('.prerequisite').allInnerTexts())
    .toEqual([expect.stringMatching(/after 1\s+added by you/)]);
  expect(await drafts()).toEqual([
    'Add the cart model',
    'Add the cart page',
    'Build payment',
    'Write tests for checkout',
  ]);
});

test('an edited preview comes back after another split, and after its tab is closed', async () => {
  const edited = await drafts();
  await splitClipboard('1. Add the logo\n2. Add the footer');
  await expect.poll(drafts).not.toEqual(edited);
  await press('Undo Edit');
  await expect.poll(drafts).toEqual(edited);
  await window.page.locator('.tab.active .codicon-close').click();
  await expect.poll(() => window.tabs()).toEqual([]);
  await window.runCommand('Junro: Open Route');
  await panel.tab('Plan').click();
  await expect.poll(drafts).toEqual(edited);
  await open('Write tests');
});

test('an edited preview survives a reload; one press saves it and one takes it back', async () => {
  await panel.reloadWindow();
  await panel.field('Title').fill('Describe checkout');
  await press('Save Cards');
  await panel.button('Undo').waitFor();
  expect(await saved()).toMatchObject([
    { id: 'pn1', title: 'Add the cart model', after: [] },
    { id: 'pn2', after: ['pn1'] },
    { id: 'pn3', title: 'Build payment', after: ['pn2'] },
    { id: 'pn4', title: 'Describe checkout', workflow: 'docs', after: ['pn1'] },
  ]);
  await press('Undo');
  await panel.body.getByText('No cards yet').waitFor();
  expect(await saved()).toEqual([]);
  expect(await window.notifications.list()).toEqual([]);
});

test('pasted HTML keeps its table', async () => {
  await press('Paste a Plan');
  await window.page.evaluate(async (html) => {
    const parts = {
      'text/html': new Blob([html], { type: 'text/html' }),
      'text/plain': new Blob(['flat'], { type: 'text/plain' }),
    };
    await navigator.clipboard.write([new ClipboardItem(parts)]);
  }, '<table><tr><th>#<th>Task<th>Depends on<tr><td>1<td>Build search<td>-<tr><td>2<td>Build sharing<td>1</table>');
  await panel.field('Plan text').press('Control+V');
  await expect.poll(() => panel.field('Plan text').inputValue()).toContain('| 2 | Build sharing | 1 |');
  expect(await panel.violations()).toEqual([]);
  await press('Split into Cards');
  await expect.poll(drafts).toEqual(['Build search', 'Build sharing']);
  await press('Discard');
});

test('a text with no tasks can be refined instead, and refining can be cancelled', async () => {
  await splitClipboard('We could dawdle over this for a while.');
  expect(await panel.refusal()).toContain('No tasks were found');
  await press('Refine with Agent');
  await press('Cancel');
  await panel.field('Plan text').fill('We talked about two halves.');
  await press('Refine with Agent');
  await expect.poll(drafts).toEqual(['Add the first half', 'Add the second half']);
});

test('a selection and a file are split too', async () => {
  await window.openFile('PLAN.md', [5, 19]);
  await window.runCommand('Junro: Split Plan from Selection');
  await expect.poll(drafts).toEqual(['Investigate how notes are saved and loaded', 'Add tags to notes']);
  await window.runCommand('Junro: Split Plan from File');
  await window.input.root.locator('.monaco-list-row', { hasText: 'PLAN.md' }).click();
  await expect.poll(drafts).toHaveLength(6);
  await save('Save Cards');
  await expect.poll(saved).toHaveLength(6);
});

test('a revised plan shows its diff and keeps ids, or is saved as a new plan', async () => {
  const before = await saved();
  const revised = (await readFile(sample.plan, 'utf8'))
    .replace('filtering by tag', 'filtering by any tag')
    .replace(/## Step 6[^]*/, '## Step 6: Publish the package\n\n**Depends on:** Step 5\n');
  await splitClipboard(revised);
  expect(await panel.body.locator('.revision').innerText()).toContain('New: 1. Changed: 1. Archived: 1.');
  expect(await panel.card('any tag').innerText()).toContain('The title was: Implement filtering by tag');
  await save('Save as New Plan');
  await expect.poll(saved).toHaveLength(12);
  await window.runCommand('Junro: Undo Split');
  await expect.poll(saved).toEqual(before);
  await splitClipboard(revised);
  await save('Save Revision');
  await expect
    .poll(async () => (await saved())[2])
    .toMatchObject({ id: before[2].id, title: 'Implement filtering by any tag' });
});

test('an oversized card is replaced by its parts, between its prerequisites and dependents', async () => {
  const titled = async (words) => (await saved()).find(({ title }) => title.includes(words));
  const big = await titled('Markdown export');
  await open(big.title);
  await press('More');
  await press('Split with Agent');
  await press(`Replace ${big.id}`);
  await expect.poll(() => titled('Markdown export')).toBeUndefined();
  expect((await titled('first half')).after).toEqual(big.after);
  expect((await titled('whole flow')).after).toContain((await titled('second half')).id);
});

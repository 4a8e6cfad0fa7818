import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createSample } from '../../scripts/demo/sample';
import { isAlive } from '../integration/support/scenario';
import { junroIn, Panel } from './support/panel';
import { useEditor } from './support/use-editor';

const PLAN = `# Shop

A tea shop on the web, written in Node.

## Step 1: Build the cart
- Add the cart model
- Add the cart page

## Step 2: Build checkout
- Add the checkout form
- Add the checkout endpoint

## Step 3: Build receipts
- Add the receipt template
- Add the receipt mailer
`;
const card = (id, title, first, more) => ({
  id,
  title,
  passages: [[first, first + 2]],
  quote: title,
  ...more,
});
const ANSWER = {
  title: 'Shop',
  context: 'A tea shop on the web, written in Node.',
  contextPassages: [[3, 3]],
  cards: [
    card(1, 'Build the cart', 5, { files: ['src/cart.js', 'src/pages/cart.js'] }),
    card(2, 'Build checkout', 9, { after: [{ id: 1, reason: 'It charges the total of the cart model' }] }),
    card(3, 'Build receipts', 13, { hold: 'optional' }),
  ],
  contradictions: [{ text: 'The plan speaks of a shop, but this is a library.', passages: [[3, 3]] }],
};

/** Notes its pid, and never answers a plan about coffee. */
const PLANNER = `const fs = require('fs');
fs.appendFileSync(process.argv[1], process.pid + '\\n');
if (fs.readFileSync(0, 'utf8').includes('coffee')) setInterval(() => {}, 1000);
else console.log(${JSON.stringify(JSON.stringify(ANSWER))});`;

const editor = useEditor({ settings: { 'junro.planner': true } });

test('a plan is improved by the planner, edited, reloaded, saved, revised and taken back', async () => {
  const sample = await createSample();
  onTestFinished(sample.remove);
  const callsFile = join(dirname(sample.folder), 'calls');
  const calls = async () => (await readFile(callsFile, 'utf8')).trim().split('\n').map(Number);
  const agents = { demo: { command: ['node', '-e', PLANNER, callsFile] } };
  await writeFile(join(sample.folder, '.junro/config.json'), JSON.stringify({ agents }));
  const window = await editor().open(sample.folder);
  const panel = new Panel(window);
  const drafts = () => panel.titles('Cards');
  const press = (name) => panel.button(name).click();
  async function split(text) {
    await window.setClipboard(text);
    await window.runCommand('Junro: Split Plan from Clipboard');
  }

  await split(PLAN);
  await panel.body.getByText('paid call on your account').waitFor();
  expect([(await drafts()).length, existsSync(callsFile)]).toEqual([3, false]);
  await press('Improve My Plans');
  await panel.body.getByText('It charges the total').waitFor();
  expect(await panel.violations()).toEqual([]);

  await panel.body.getByRole('button', { name: 'Cards: 6' }).click();
  await expect.poll(drafts).toHaveLength(6);
  await panel.reloadWindow();
  await expect.poll(drafts).toHaveLength(6);
  await panel.body.locator('.plan-title').click();
  await window.page.keyboard.press('Control+Z');
  await panel.body.getByText('It charges the total').waitFor();
  await press('Save Cards');
  await panel.button('Undo').waitFor();
  expect(await calls()).toHaveLength(1);

  await junroIn(sample.folder, 'edit', 'pn2', '--title', 'Take payments');
  await split(PLAN.replace('tea', 'coffee').replace('Build checkout', 'Build guest checkout'));
  await expect.poll(drafts).toContain('Take payments');
  await panel.body.getByRole('radio', { name: "The plan's: Build guest checkout" }).click();
  await expect.poll(drafts).toContain('Build guest checkout');
  expect(await panel.violations()).toEqual([]);
  await press('Save Revision');
  await expect
    .poll(() => junroIn(sample.folder, 'show', 'pn2'))
    .toMatchObject({ title: 'Build guest checkout' });

  await junroIn(sample.folder, 'edit', 'pn2', '--title', 'Take guest payments');
  await press('Undo');
  expect(await window.answerDialog('Cancel')).toContain('pn2');
  await press('Undo');
  await window.answerDialog('Undo Anyway');
  await expect.poll(() => junroIn(sample.folder, 'show', 'pn2')).toMatchObject({ title: 'Take payments' });

  const [, hanging] = await calls();
  expect(await isAlive(hanging)).toBe(true);
  await panel.reloadWindow();
  await expect.poll(() => isAlive(hanging)).toBe(false);
});

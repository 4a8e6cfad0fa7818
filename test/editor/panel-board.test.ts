import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createSample } from '../../scripts/demo/sample';
import { junroIn, Panel } from './support/panel';
import { useEditor } from './support/use-editor';

const HOSTILE = '<img src=x><b>Bold</b> ![i](x.png) [Quit](command:workbench.action.quit) $(zap)';

const editor = useEditor({ env: { DEMO_AGENT_SECONDS: '0' } });
let sample, window, panel: Panel;
const junro = (...args) => junroIn(sample.folder, ...args);
const afterOf = async (id) => (await junro('show', id)).after;
const press = (name, within?) => panel.button(name, within).click();
const open = (title) => panel.card(title).locator('.card-head').click();
const keys = async (...names) => {
  for (const name of names) await window.page.keyboard.press(name);
};
const nodes = (look) => panel.body.locator(`.node${look} .id`).allTextContents();

beforeAll(async () => {
  sample = await createSample();
  const slow = {
    command: ['node', '-e', `console.log(${JSON.stringify(HOSTILE)}); setInterval(() => {}, 1000)`],
    quietSeconds: 600,
  };
  const agents = { demo: { command: ['node', '.junro/demo-agent.mjs'] }, slow };
  await writeFile(
    join(sample.folder, '.junro/config.json'),
    JSON.stringify({ checks: { test: 'node --test' }, agents }),
  );
  await junro('split', 'PLAN.md');
  await junro('add', HOSTILE, '--body', HOSTILE, '--workflow', 'build');
  await junro('pause', 'pn7');
  window = await editor().open(sample.folder);
  panel = new Panel(window);
  // Toasts would cover the card's detail.
  await window.runCommand('Notifications: Toggle Do Not Disturb Mode');
  await window.runCommand('Junro: Open Route');
});
afterAll(async () => {
  await junro('stop');
  await sample.remove();
});

test('a card is found on the graph and opened', async () => {
  await panel.tab('Route').press('ArrowRight');
  await expect.poll(() => nodes('.critical')).toEqual(['pn2', 'pn3', 'pn5']);
  await panel.field('Find a card by id or title').fill('ＦＩＬＴＥＲ');
  await expect.poll(() => nodes('.found')).toEqual(['pn3']);
  await keys('Enter');
  await expect.poll(() => nodes('.lit')).toEqual(['pn2', 'pn3', 'pn5', 'pn6']);
  await panel.field('Goal').waitFor();
  expect(await panel.violations()).toEqual([]);
});

test('links are added and removed by keyboard, and a refused cycle is drawn', async () => {
  await panel.node('pn3').focus();
  await keys('p', 'ArrowRight', 'Enter');
  await expect.poll(() => afterOf('pn3')).toEqual(['pn2', 'pn4']);
  await panel.body.locator('.unlink').nth(1).waitFor();
  await keys('Tab', 'Tab', 'Enter');
  await expect.poll(() => panel.body.locator('.unlink').count()).toBe(1);
  expect(await afterOf('pn3')).toEqual(['pn2']);
  await keys('p', 'ArrowDown', 'Enter');
  expect(await panel.refusal()).toMatch(/pn3 → pn[56] → pn3/);
  expect(await nodes('.refused')).toHaveLength(2);
  expect(await panel.body.locator('.refused .edge').count()).toBe(2);
});

test('the graph zooms and pans', async () => {
  const box = () => panel.node('pn4').boundingBox();
  const before = await box();
  for (let times = 0; times < 3; times++) await press('Zoom In');
  await expect.poll(async () => (await box()).width).toBeGreaterThan(before.width * 1.8);
  const zoomed = await box();
  await window.page.mouse.move(zoomed.x - 8, zoomed.y + 20);
  await window.page.mouse.down();
  await window.page.mouse.move(zoomed.x - 8, zoomed.y - 10, { steps: 3 });
  await window.page.mouse.up();
  await expect.poll(async () => (await box()).y).toBeLessThan(zoomed.y - 20);
});

test('Enter during IME conversion saves nothing; a half-typed edit outlives outside updates', async () => {
  await panel.field('Title').fill('Filter by ');
  const session = await window.page.context().newCDPSession(window.page);
  await session.send('Input.imeSetComposition', { text: 'たぐ', selectionStart: 2, selectionEnd: 2 });
  await session.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: 'Enter',
    windowsVirtualKeyCode: 229,
  });
  await session.send('Input.insertText', { text: 'タグ' });
  // Acts take turns, so a save would be over by the time that the brief arrives.
  await panel.detail.getByText('Brief for the next run').click();
  await panel.detail.locator('pre').waitFor();
  expect((await junro('show', 'pn3')).title).toBe('Implement filtering by tag');
  await junro('edit', 'pn3', '--title', 'Theirs', '--body', 'Their goal');
  await expect.poll(() => panel.field('Goal').inputValue()).toBe('Their goal');
  expect(await panel.field('Title').inputValue()).toBe('Filter by タグ');
  expect(await panel.detail.innerText()).toContain('Saving replaces: Theirs');
});

test('after a reload, even behind another tab, the panel comes back with that edit', async () => {
  await window.openFile('PLAN.md');
  await panel.reloadWindow();
  await window.runCommand('Junro: Open Card');
  await window.input.pick('Theirs');
  await expect.poll(() => panel.field('Title').inputValue()).toBe('Filter by タグ');
  expect(await panel.tab('Graph').getAttribute('aria-selected')).toBe('true');
  expect((await window.tabs()).sort()).toEqual(['PLAN.md', 'Route']);
  await panel.field('Done when').fill('One\nTwo');
  await panel.field('Title').press('Enter');
  await panel.button('Save').waitFor({ state: 'detached' });
  expect(await junro('show', 'pn3')).toMatchObject({
    title: 'Filter by タグ',
    body: 'Their goal',
    doneWhen: ['One', 'Two'],
  });
});

test('a landed card shows its checks and diff, and reading a report clears its mark', async () => {
  await panel.tab('Route').click();
  await press('Send Ready Cards');
  await panel.button('Apply').waitFor();
  await window.runCommand('View: Toggle Panel Visibility');
  await expect.poll(() => panel.titles('Needs You')).toEqual(['Investigate how notes are saved and loaded']);
  await open('Investigate how');
  await panel.detail.getByText('Report', { exact: true }).click();
  expect(await panel.detail.locator('pre').innerText()).toContain('src/storage.js:');
  await expect.poll(() => panel.titles('Needs You')).toEqual([]);
  await panel.body.locator('.shelf summary', { hasText: 'Done' }).click();
  await open('Add tags');
  await panel.detail.getByText('Diff', { exact: true }).click();
  expect(await panel.detail.locator('pre').innerText()).toContain('+++ b/src/tags.js');
  expect(await panel.detail.innerText()).toContain('test passed');
  expect(await panel.violations()).toEqual([]);
});

test('research asked from a card is shown on it', async () => {
  await press('Ask Research');
  await window.input.answer('Where is saveNotes used?');
  await expect
    .poll(() => panel.detail.getByRole('region', { name: 'Research' }).innerText())
    .toMatch(/Where is saveNotes used[^]*Reported/);
});

test('a live run shows its activity as text and can be stopped', async () => {
  await open('Bold');
  await panel.choose('Agent', 'slow');
  await press('Resume', panel.detail);
  await press('Send to Agent', panel.detail);
  await panel.tab('Agents').click();
  await expect.poll(() => panel.card('Bold').locator('.activity').textContent()).toBe(HOSTILE);
  expect(await panel.card('Bold').innerText()).toMatch(
    /slow\s+attempt 1 of 10\s+0:\d\d[^]*Show Terminal\s+Take Over/,
  );
  expect(await panel.body.locator('img, b, a, .codicon-zap').count()).toBe(0);
  expect(await panel.violations()).toEqual([]);
  await press('Stop', panel.card('Bold'));
  await panel.tab('Route').click();
  await expect.poll(() => panel.titles('Needs You')).toContain(HOSTILE);
});

test('the autopilot switch starts and stops it', async () => {
  await junro('pause', 'pn3', 'pn4');
  await panel.tab('Agents').click();
  await panel.body.getByRole('switch', { checked: false }).click();
  await expect.poll(async () => (await window.statusBar()).join()).toMatch(/Autopilot(?! off)/);
  await panel.body.getByRole('switch', { checked: true }).click();
  await panel.body.getByRole('switch', { checked: false }).waitFor();
});

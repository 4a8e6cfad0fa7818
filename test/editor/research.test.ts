import { afterAll, beforeAll, expect, test } from 'vitest';
import { makeRepo } from '../integration/support/repo';
import { useEditor } from './support/use-editor';

const editor = useEditor({
  settings: { 'junro.agent': 'test', 'git.enabled': false, 'comments.openView': 'never' },
});

// Python, because the editor starts no language server for it.
const CART = `from prices import PRICES

def total(items):
    amount = sum(PRICES[item] for item in items)
    return round(amount * 1.1)
`;
const MARKUP = '<img src=x> ![pixel](pixel.png) [Open](command:workbench.action.quit)';
const REPORT = `The 1.1 is a tax of ten percent.

## Found
- \`src/cart.py:5\` applies it **once**, in \`total\`.
- src/tax.py:12 sets the rate.
- ${MARKUP}

| Rate | Use |
|---|---|
| 1.1 | Tax |

## Not found
- No test covers the rounding.`;

const cleanups = [];
const keep = { onFinished: (cleanup) => cleanups.push(cleanup) };
let shop, blog, a, b;

const answers = (id, report, gate = id) =>
  shop.script(id, `await signalled('${gate}'); say(${JSON.stringify(report)})`);
const cardOf = (id) => shop.board().cards.find((card) => card.id === id);
const messages = async (window) => (await window.notifications.list()).map(({ message }) => message);
const thread = () => a.page.locator('.review-widget:visible');
const badges = (window) => window.page.locator('.monaco-icon-label[aria-label*="Unread research"]:visible');
async function open(name) {
  await a.view().row(name).dblclick();
  await a.page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
}

beforeAll(async () => {
  shop = makeRepo({
    files: { 'src/cart.py': CART, 'src/prices.py': 'PRICES = {}\n' },
    ...keep,
  });
  blog = makeRepo({ name: 'blog', ...keep });
  b = await editor().open(blog.root);
  a = await editor().open(shop.root);
});
afterAll(() => Promise.all(cleanups.map((cleanup) => cleanup())));

test('asked in one file, the answer is announced in that window and marks that file, and no other', async () => {
  answers('sh1', REPORT);
  await a.view().expand('src');
  await open('cart.py');
  await a.page.keyboard.press('ControlOrMeta+End');
  for (const key of ['ArrowUp', 'ArrowUp', 'Shift+ArrowDown', 'Shift+End']) await a.page.keyboard.press(key);
  await a.runCommand('Junro: Ask Research');
  await a.input.answer('Why 1.1?', 'the selection');
  await thread().getByText('Researching…').waitFor();
  expect(await thread().locator(':focus').count()).toBe(0);
  await open('prices.py');
  await b.notifications.openCenter();
  shop.signal('sh1');

  await a.notifications.waitFor('is finished');
  expect(await a.notifications.list()).toEqual([
    {
      message: 'Research on src/cart.py:4-5 is finished: The 1.1 is a tax of ten percent.',
      severity: 'info',
      buttons: ['Open Report', 'Go to Origin'],
    },
  ]);
  await a.page.locator('.monaco-editor.focused[data-uri$="prices.py"]').waitFor();
  await expect.poll(async () => [...new Set(await badges(a).allInnerTexts())]).toEqual(['cart.py']);
  expect(await messages(b)).toEqual([]);
  expect([blog.has('.git/junro'), blog.git('status', '--porcelain')]).toEqual([false, '']);
});

test('the badge outlasts a reload, an edit and git mv, until the answer is opened on its lines', async () => {
  shop.write('src/cart.py', `# Totals.\n# In yen.\n${CART}`);
  shop.git('mv', 'src/cart.py', 'src/basket.py');
  await a.reload();
  await a.notifications.openCenter();
  await expect.poll(() => badges(a).allInnerTexts()).toContain('basket.py');
  expect(await messages(a)).toEqual([]);

  await a.runCommand('Junro: Go to Origin');
  await a.input.pick('Why 1.1?');
  await thread().getByText('The 1.1 is a tax of ten percent.').waitFor();
  await expect.poll(() => a.statusBar()).toContain('Ln 6, Col 1');
  await expect.poll(() => badges(a).count()).toBe(0);
});

test("an agent's markup stays text in the thread and the report, and only real references are links", async () => {
  const body = thread().locator('.comment-body').last();
  expect(await body.innerText()).toContain(MARKUP);
  expect(await body.innerText()).toContain('src/tax.py:12 ⚠ (no such file in the project)');
  expect(await body.locator('img').count()).toBe(0);
  expect(await body.locator('a').allInnerTexts()).toEqual(['src/cart.py:5']);
  expect(await body.locator('td').allInnerTexts()).toEqual(['1.1', 'Tax']);
  await a.screenshot('thread with a table');

  await thread().getByRole('button', { name: 'Open Report' }).click();
  const page = a.page.locator('.monaco-editor[data-uri^="junro-report"]');
  const links = page.locator('.detected-link');
  await links.getByText('cart.py').waitFor();
  expect((await page.innerText()).replace(/\s+/g, ' ')).toContain(MARKUP);
  expect((await links.allInnerTexts()).join()).not.toMatch(/command|tax/);
  // The editor draws the link anew under the pointer, which Playwright would take for a moving target.
  const { x, y } = await links.getByText('cart.py').boundingBox();
  await a.page.keyboard.down('ControlOrMeta');
  await a.page.mouse.click(x + 20, y + 8);
  await a.page.keyboard.up('ControlOrMeta');
  await expect.poll(() => a.activeTab()).toBe('basket.py');
  await expect.poll(() => a.statusBar()).toContain('Ln 5, Col 1');
});

test('a reply asks a follow-up, whose answer needs no notice while it is in view', async () => {
  answers('sh2', 'It is rounded at src/basket.py:7.');
  shop.signal('sh2');
  await a.runCommand('Junro: Go to Origin');
  await a.input.pick('Why 1.1?');
  // The thread is showing already, so only the cursor tells that the command has taken the focus.
  await expect.poll(() => a.statusBar()).toContain('Ln 6, Col 1');
  await a.resize(1400, 1200);
  await thread().getByText('Ask a follow-up…').click();
  await a.typeComment('And the rounding?');
  await thread().getByText('Ask Follow-up', { exact: true }).dblclick();
  await thread().getByRole('link', { name: 'src/basket.py:7' }).waitFor();
  expect(shop.board().cards).toHaveLength(2);
  expect(shop.sessions('sh2')[0].brief).toMatch(/src\/basket\.py:6-7[^]*Why 1\.1\?[^]*tax of ten percent/);
  // The reload has not made it another window.
  expect(cardOf('sh2').window).toBe(cardOf('sh1').window);
  await expect.poll(() => cardOf('sh2').runs[0]).not.toHaveProperty('unread');
  await thread().getByRole('link', { name: 'src/basket.py:7' }).click();
  await expect.poll(() => a.statusBar()).toContain('Ln 7, Col 1');
  await a.notifications.openCenter();
  expect(await messages(a)).toEqual([]);
});

test('a thread follows a move while it is showing, and can be dismissed; its report outlasts its file', async () => {
  shop.git('mv', 'src/basket.py', 'src/total.py');
  await open('total.py');
  await thread().getByText('Research (asked in src/cart.py)').waitFor();
  expect(cardOf('sh2').origin.path).toBe('src/cart.py');
  await thread().getByRole('button', { name: 'Dismiss' }).click();
  await thread().waitFor({ state: 'hidden' });

  shop.git('rm', '--force', 'src/total.py');
  await a.runCommand('Junro: Go to Origin');
  await a.input.pick('And the rounding?');
  await a.notifications.waitFor('is gone');
  expect(await a.activeTab()).toBe('sh2 report');
});

test('five results together make one notice, and a card that needs you brings its next action', async () => {
  await a.notifications.openCenter();
  for (const n of [1, 2, 3, 4, 5]) {
    const id = await shop.add(`Question ${n}`, { workflow: 'research' });
    answers(id, `Answer ${n} is in the code.`, 'five');
  }
  await shop.run('--parallel', '5', '--detach');
  await expect.poll(() => shop.sessions('sh7').length).toBe(1);
  shop.signal('five');
  await a.notifications.waitFor('5 research reports are ready');

  await shop.add('[Open](command:workbench.action.quit) <b>it</b>', { does: 'say("Nothing to do.")' });
  await shop.run();
  await a.notifications.waitFor('needs you');
  const [need, ...earlier] = await a.notifications.list();
  expect(need.message.replaceAll('\u200b', '')).toBe(
    'sh8 “[Open](command:workbench.action.quit) <b>it</b>” needs you. The agent changed nothing.',
  );
  expect(need.buttons[0]).toBe('Review Answer');
  expect(await a.notifications.find('needs you').locator('.notification-list-item-message a').count()).toBe(
    0,
  );
  expect(earlier.filter(({ message }) => /research/i.test(message))).toHaveLength(1);
});

test("the Inbox catches a thought in any window, and What's Next shows where it went", async () => {
  await b.runCommand('Junro: Add to Inbox');
  await b.input.answer('Show prices with tax', 'Add to Inbox');
  await a.openSideBar('Junro');
  await a.page.locator('.pane-header').filter({ hasText: 'Inbox (1)' }).click();
  await a.view('Inbox (1)').row('Show prices with tax').waitFor();
  await a.view('Inbox (1)').inlineAction('Show prices with tax', 'Move to Project');
  await a.input.pick('shop');
  await expect.poll(() => a.view('Inbox').welcome()).toContain('Catch a thought');

  await b.runCommand("Junro: What's Next");
  await b.input.waitFor('Next: sh9 Show prices with tax');
  expect(await b.input.labels()).toEqual(['shop']);
  expect(await b.input.root.innerText()).toContain('1 waiting for you · 5 unread · 1 ready');
});

test('a question about a card or a plan is given its text, and comes back to it', async () => {
  shop.script('sh10', 'say("Prices are shown in one place.")');
  await a.view('Cards').contextAction(/Show prices/, 'Ask Research');
  await a.input.answer('Where?', 'Ask Research about sh9');
  await a.notifications.waitFor('Research on sh9 “Show prices with tax” is finished');
  expect(shop.sessions('sh10')[0].brief).toContain('Show prices with tax');

  await shop.cli(['split', '-', '--keep-steps'], {
    input: '# Coupons\n\n1. Add a coupon table\n2. Add a coupon form\n',
  });
  shop.script('sh13', 'say("The table comes first.")');
  await a.runCommand('Junro: Ask Research About Plan');
  await a.input.answer('Is the order right?', 'Ask Research about Coupons');
  await a.notifications.press('Research on the plan “Coupons” is finished', 'Go to Origin');
  await thread().getByText('The table comes first.').waitFor();
  expect(shop.sessions('sh13')[0].brief).toContain('2. Add a coupon form');
});

test('a project opened after work was done in it gives one digest', async () => {
  await Promise.all([a.close(), b.close()]);
  const night = makeRepo({ name: 'night' });
  await night.add('Add a feed');
  await night.add('Add tags');
  await night.add('Remove drafts', { does: 'say("There are none.")' });
  await night.add('Why is it slow?', { workflow: 'research', does: 'say("The index is missing.")' });
  await night.run('--auto');

  const window = await editor().open(night.root);
  await window.notifications.waitFor('While you were away');
  expect(await messages(window)).toEqual(['While you were away: 2 landed · 1 reported · 1 waiting for you.']);
  await window.notifications.press('While you were away', 'Show Digest');
  await expect
    .poll(() => window.webview().locator('.review .card-title').allTextContents())
    .toEqual(['Remove drafts', 'Why is it slow?', 'Add a feed', 'Add tags']);
});

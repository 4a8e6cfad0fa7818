import { expect, test } from 'vitest';
import { makeRepo } from '../integration/support/repo';
import { useEditor } from './support/use-editor';

const editor = useEditor({
  settings: { 'junro.agent': 'test', 'git.enabled': false, 'comments.openView': 'never' },
});

const RATES = Array.from({ length: 120 }, (_, n) => `rate_${n + 1} = ${n + 1}\n`).join('');

test('a thread keeps its place, its text and its unread answer through everyday mishaps', async () => {
  const repo = makeRepo({ files: { 'similar.py': RATES } });
  repo.git('switch', '-c', 'feature');
  repo.write('lib/rates.py', RATES);
  repo.git('add', 'lib');
  repo.git('commit', '-m', 'Add rates');
  repo.script('sh1', "await signalled('fail'); process.exit(1)");
  const window = await editor().open(repo.root);
  const { page, notifications } = window;
  const thread = page.locator('.review-widget:visible');
  const card = () => repo.board().cards[0];

  // A question fails: the notice names its origin, and the thread offers Retry.
  await window.openFile('lib/rates.py', [60, 60]);
  await window.runCommand('Junro: Ask Research');
  await window.input.answer('Why 60?', 'the selection');
  await thread.getByText('Researching…').waitFor();
  repo.signal('fail');
  await notifications.waitFor('on lib/rates.py:60 needs you');
  await window.screenshot('failed question');
  repo.script('sh1', "await signalled('answer'); say('It is a minute.')");
  await thread.getByRole('link', { name: 'Retry' }).click();
  await thread.getByText('Researching…').waitFor();

  // The asked line is the last one on screen when the answer comes.
  await window.runCommand('Terminal: Kill All Terminals');
  await window.openFile('lib/rates.py', [1, 1]);
  for (let line = 1; line < 60; line++) await page.keyboard.press('ArrowDown');
  repo.signal('answer');
  await notifications.waitFor('is finished');
  await window.screenshot('answer below the edge');
  expect(card().runs.at(-1).unread).toBe(true);
  await page
    .locator('.monaco-editor.focused')
    .first()
    .hover({ position: { x: 300, y: 50 } });
  await expect
    .poll(async () => page.mouse.wheel(0, 120).then(() => card().runs.at(-1).unread), { interval: 1000 })
    .toBeUndefined();

  // A follow-up cannot start: its text stays in its box, and nowhere else.
  const config = repo.read('.junro/config.json');
  repo.write('.junro/config.json', JSON.stringify({ agents: { test: { command: ['no-such-agent'] } } }));
  await window.runCommand('View: Close All Editors');
  await window.runCommand('Junro: Go to Origin');
  await window.input.pick('Why 60?');
  await thread.getByText('Ask a follow-up…').click();
  await window.typeComment('Seconds?');
  await thread.getByText('Ask Follow-up', { exact: true }).click();
  await notifications.waitFor('was not found');
  await window.screenshot('follow-up refused');
  expect(await thread.locator('.comment-form .view-lines').innerText()).toBe('Seconds?');
  await window.runCommand('Junro: Ask Research');
  await window.input.waitFor('Ask Research about');
  expect(await window.input.root.locator('input[type=text]').inputValue()).toBe('');
  await page.keyboard.press('Escape');
  repo.write('.junro/config.json', config);

  // Another branch lacks the file, and has one that is like it.
  repo.git('switch', 'main');
  await window.openFile('similar.py', [60, 60]);
  await thread.getByText('Research (asked in lib/rates.py)').waitFor();
  repo.git('switch', 'feature');
  await thread.waitFor({ state: 'hidden' });

  await repo.junro('archive', 'sh1');
  await window.runCommand('Junro: Go to Origin');
  await window.input.pick('Why 60?');
  await thread.getByText('It is a minute.').waitFor();
  expect(await window.activeTab()).toBe('rates.py');
  await window.close();
});

test("Go to Origin on a plan's research card shows the answer on its step, and its report outlasts a reload", async () => {
  const repo = makeRepo();
  await repo.cli(['split', '-', '--keep-steps'], {
    input: '# Coupons\n\n1. Investigate how prices are stored\n2. Add a coupon form\n',
  });
  repo.script('sh1', 'say("They are stored in yen.")');
  await repo.junro('run', 'sh1', '--agent', 'test');
  const window = await editor().open(repo.root);
  await window.runCommand('Junro: Go to Origin');
  await window.input.pick(/Investigate how prices/);
  await window.page.locator('.review-widget:visible').getByText('They are stored in yen.').waitFor();

  await window.page.locator('.review-widget:visible').getByRole('button', { name: 'Open Report' }).click();
  const report = window.page.locator('.monaco-editor[data-uri^="junro-report"]').getByText('stored in yen');
  await report.waitFor();
  // The editor saves its tabs every few seconds, and this command makes it do so at once.
  const reloaded = window.page.waitForEvent('load');
  await window.page.keyboard.press('F1');
  await window.input.root.locator('input[type=text]').fill('>Developer: Reload Window');
  await window.input.pick('Developer: Reload Window');
  await reloaded;
  await report.waitFor();
  await window.screenshot('report after a reload');
  await window.close();
});

test('work that ends after the connection has dropped is announced in the next window', async () => {
  const repo = makeRepo();
  await repo.add('Why is it slow?', {
    workflow: 'research',
    does: "await signalled('go'); say('No index.')",
  });
  await repo.run('--detach');
  const dropped = await editor().open(repo.root);
  await (await dropped.openSideBar('Junro')).row(/Why is it slow/).waitFor();
  // A crashed page cannot say goodbye, so its extension host lives on.
  const crashed = dropped.page.waitForEvent('crash');
  void dropped.page.goto('chrome://crash').catch(() => undefined);
  await crashed;
  await dropped.close();
  repo.signal('go');
  await expect.poll(() => repo.board().cards[0].status).toBe('done');

  const window = await editor().open(repo.root);
  await window.notifications.waitFor('is finished: No index.');
});

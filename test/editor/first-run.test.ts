import { expect, test } from 'vitest';
import { makeRepo } from '../integration/support/repo';
import { Panel } from './support/panel';
import { useEditor } from './support/use-editor';

// One editor serves both. The walkthrough's steps are the same in English.
const editor = useEditor({ language: 'ja', settings: { 'junro.agent': 'test' } });

test('Check Setup with no agent offers to choose one, and leaves its step unticked', async () => {
  const repo = makeRepo();
  repo.write('.junro/config.json', JSON.stringify({ agents: { test: { command: ['no-such-agent'] } } }));
  const window = await editor().open(repo.root);
  await (await window.openSideBar('Junro')).root.getByText('5 分のチュートリアル').click();
  const step = window.page.locator('.getting-started-step[data-step-id$="#setup"]');
  await step.getByRole('button', { name: 'セットアップを確認' }).click();
  await expect.poll(() => window.webview().locator('body').innerText()).toContain('Junro: チェックを設定');
  expect((await window.notifications.list()).flatMap(({ buttons }) => buttons)).toContain(
    'エージェントを選択',
  );
  await window.screenshot('setup without an agent');
  await window.page.locator('.tabs-container .tab').first().click();
  await step.waitFor();
  expect(await step.locator('.codicon.complete').count()).toBe(0);
  await window.close();
});

test('the walkthrough leads from the welcome view to applied work, and ticks each step', async () => {
  const repo = makeRepo();
  const window = await editor().open(repo.root);
  const panel = new Panel(window);
  const tree = await window.openSideBar('Junro');
  await tree.root.getByText('5 分のチュートリアル').click();
  const step = (id: string) => window.page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
  const ticked = (id: string) => step(id).locator('.codicon.complete');
  async function press(id: string, button: string) {
    // A click on the tab while it is showing would leave the walkthrough.
    const tab = window.page.locator('.tabs-container .tab').first();
    if ((await tab.getAttribute('aria-selected')) !== 'true') await tab.click();
    if ((await step(id).getAttribute('aria-expanded')) !== 'true')
      await step(id).locator('.step-title').click();
    await step(id).getByRole('button', { name: button }).click();
  }

  await window.webview().getByRole('heading', { name: 'Junro に必要なもの' }).waitFor();
  expect(await window.page.locator('.getting-started-step .codicon.complete').count()).toBe(0);
  await press('setup', 'セットアップを確認');
  await expect.poll(() => window.tabs()).toContainEqual(expect.stringContaining('Junro セットアップ'));

  await press('plan', 'サンプルの計画をコピー');
  await expect.poll(() => window.clipboard()).toContain('ステップ 1');
  await press('split', 'クリップボードの計画を分割');
  await panel.button('カードを保存').click();
  await tree.row('並列可能').waitFor();

  await press('checks', 'チェックを設定');
  await expect.poll(() => window.tabs()).toContain('config.json');
  await press('send', '並列可能なカードを送る');
  await expect.poll(async () => (await repo.junro('list')).done).toHaveLength(2);
  expect(await ticked('apply').count()).toBe(0);
  await press('apply', '統合済みの変更を適用');
  for (const id of ['setup', 'plan', 'split', 'checks', 'send', 'apply']) await ticked(id).waitFor();
  expect(repo.git('rev-parse', 'main')).toBe(repo.git('rev-parse', 'junro/landed'));
  await window.close();
});

test('commands, the sidebar, the panel, a notice and the runner speak Japanese', async () => {
  const repo = makeRepo();
  const first = await repo.add('保存形式を調べる', {
    workflow: 'research',
    does: "await signalled('go'); say(`言語は ${process.env.JUNRO_LANG} です。`);",
  });
  await repo.add('タグを保存する', { after: [first] });
  const window = await editor().open(repo.root);
  const panel = new Panel(window);
  const tree = await window.openSideBar('Junro');
  await expect
    .poll(() => tree.groups())
    .toMatchObject({
      並列可能: [expect.stringContaining('保存形式を調べる')],
      前提待ち: [expect.stringContaining('タグを保存する')],
    });

  await window.runCommand('Junro: 順路を開く');
  await expect.poll(() => panel.titles('並列可能')).toEqual(['保存形式を調べる']);
  expect(await panel.card('タグを保存する').innerText()).toContain(`前提 ${first}`);
  await panel.button('並列可能なカードを送る').click();
  await expect.poll(() => panel.titles('進行中')).toEqual(['保存形式を調べる']);

  // A result that is already in view is not announced.
  await window.runCommand('View: Close All Editors');
  await window.runCommand('Terminal: Kill All Terminals');
  repo.signal('go');
  expect(await window.notifications.waitFor('調査が終わりました')).toContain('言語は ja です。');
});

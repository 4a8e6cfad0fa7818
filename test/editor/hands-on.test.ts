import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repoWithClaude } from '../integration/support/fake-claude';
import { useEditor } from './support/use-editor';

const editor = useEditor();

test('a person checks the setup, takes cards over, lands one, and has junro in the terminal', async () => {
  const repo = repoWithClaude([{ write: { 'half.txt': 'half' }, hang: true }, { hang: true }]);
  const api = await repo.add('Add the API');
  const page = await repo.add('Add the page');
  await repo.junro('edit', page, '--agent', 'test');
  await repo.junro('run', api, '--detach');
  const window = await editor().open(repo.root);
  const { terminals, notifications } = window;
  const tree = await window.openSideBar('Junro');

  await window.runCommand('Junro: Check Setup');
  await expect
    .poll(() => window.webview().locator('body').innerText())
    .toMatch(/Cards can run[^]*claude: 2\.1\.0/);
  await window.screenshot('check setup');

  await tree.contextAction(/Add the API/, 'Take Over');
  await expect.poll(() => terminals.text()).toContain('session-2');
  expect(repo.starts()[1]).toMatchObject({
    cwd: repo.worktree(api),
    args: expect.arrayContaining(['session-1']),
  });

  await tree.contextAction(/Add the page/, 'Start Interactively');
  await expect.poll(() => terminals.text()).toMatch(/no interactive session[^]*[#$]$/);
  const opened = window.page.context().waitForEvent('page');
  await notifications.press(`${page} has its files`, 'Open Its Files');
  const files = await opened;
  await files
    .locator('.pane-header')
    .filter({ hasText: `junro-${page}` })
    .waitFor({ timeout: 60_000 });
  await files.close();
  await terminals.type('echo BAD > page.txt');
  await expect.poll(() => repo.has(join(repo.worktree(page), 'page.txt'))).toBe(true);
  await tree.inlineAction(/Add the page/, 'Check and Land');
  await notifications.waitFor('has not landed');
  await window.screenshot('check and land fails');
  await notifications.press('has not landed', 'Show Output');
  await window.page.getByText('bad word in page.txt').first().waitFor();

  await terminals.show(`${page} with you (shop)`);
  await terminals.type('echo good > page.txt; exit');
  await notifications.press(`${page} is still with you`, 'Check and Land');
  await expect.poll(() => repo.landedFiles()).toContain('page.txt');

  await window.runCommand("Junro: Add junro to the Terminal's PATH");
  await expect.poll(() => terminals.text()).toMatch(/junro --help[^]*[#$]$/);
  await terminals.type('junro list');
  await expect.poll(() => terminals.text()).toMatch(/Add the API .*with you/);
  await window.screenshot('junro on path');

  repo.write(
    '.junro/config.json',
    JSON.stringify({ checks: { slow: 'node -e "setInterval(() => 0, 1000)"' } }),
  );
  await tree.inlineAction(/Add the API/, 'Check and Land');
  await expect.poll(() => repo.board().cards[0].runs.at(-1).step).toBe('checks');
  await notifications.press(`Checking ${api}`, 'Cancel');
  await expect
    .poll(() => repo.lastRun(api))
    .toMatchObject({ outcome: 'interrupted', cause: { kind: 'stopped' } });
  expect(repo.read(join(repo.worktree(api), 'half.txt'))).toBe('half');
});

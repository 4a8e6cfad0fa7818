import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createSample } from '../../scripts/demo/sample';
import { useEditor } from './support/use-editor';

const editor = useEditor({ env: { DEMO_AGENT_SECONDS: '1' } });

test('a pasted plan runs side by side, lands, is applied, and research comes back', async () => {
  const sample = await createSample();
  onTestFinished(sample.remove);
  const window = await editor().open(sample.folder);
  const tree = await window.openSideBar('Junro');
  const idsUnder = async (group: string) =>
    (await tree.groups())[group]?.map((label) => label.split(/\s/)[0]);
  const counts = window.statusItem().first();

  // One confirmation saves the plan, and one undo removes it.
  await window.setClipboard(await readFile(sample.plan, 'utf8'));
  const save = async () => {
    await tree.root
      .locator('.welcome-view')
      .getByRole('button', { name: 'Split Plan from Clipboard' })
      .click();
    await window.webview().getByRole('button', { name: 'Save Cards' }).click();
    await expect.poll(() => idsUnder('Ready')).toHaveLength(2);
  };
  await save();
  await window.runCommand('Junro: Undo Split');
  await save();

  // The sidebar and the status bar say what can start and what waits for what.
  const [research, tags] = await idsUnder('Ready');
  const [filter] = await idsUnder('Blocked');
  expect(Object.keys(await tree.groups())).toEqual(['Ready', 'Blocked', 'Paused', 'Done']);
  expect((await tree.rows()).map(({ description }) => description)).toContain(`after ${research}, ${tags}`);
  expect(await counts.innerText()).toContain('2 ready · 4 blocked');
  expect(await window.notifications.list()).toEqual([]);

  // Each ready card gets a terminal, and those that finish release the next.
  await window.runCommand('Junro: Send Ready Cards to Agents');
  await expect.poll(() => window.terminals.names()).toHaveLength(2);
  await window.terminals.show(/Add tags/);
  await expect.poll(() => window.terminals.text()).toMatch(/✓ test[^]*Landed/);
  await expect.poll(() => idsUnder('Ready')).toEqual([filter, expect.any(String)]);

  // Autopilot does the rest, and the checkout changes only at Apply.
  await window.statusItem().filter({ hasText: 'Autopilot off' }).click();
  await counts.filter({ hasText: '5 to apply' }).waitFor();
  const exporter = join(sample.folder, 'src', 'export.js');
  await expect(readFile(exporter)).rejects.toThrow('ENOENT');
  await tree.inlineAction('Landed, not applied', 'Apply');
  await tree.row('Landed, not applied').waitFor({ state: 'hidden' });
  expect(await readFile(exporter, 'utf8')).toContain('Untagged');

  // An answer names where it was asked, and leads back there.
  await window.openFile('README.md', [1, 2]);
  await window.runCommand('Junro: Ask Research');
  await window.input.waitFor('about the selection');
  // An answer that arrives in plain view is not announced.
  await window.page.getByRole('tab', { name: 'Route' }).click();
  await window.input.answer('Where is `saveNotes` used?');
  await window.notifications.openCenter();
  const answer = /Research on README\.md.* is finished: .*saveNotes/;
  await window.notifications.find(answer).getByRole('button', { name: 'Open Report' }).waitFor();
  await window.notifications.press(answer, 'Go to Origin');
  await expect.poll(() => window.activeTab()).toBe('README.md');
});

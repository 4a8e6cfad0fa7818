import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Editor } from '../test/editor/support/editor';
import { Panel } from '../test/editor/support/panel';
import type { EditorWindow } from '../test/editor/support/window';
import { createSample } from './demo/sample';
import { PROJECT_ROOT } from './programs';

/** The images of the README and the guide: the sample project, driven in the real editor. */
async function photograph(window: EditorWindow, plan: string): Promise<void> {
  const panel = new Panel(window);
  const save = async (name: string): Promise<void> => {
    await window.page.mouse.move(0, 0);
    await window.page.screenshot({
      path: join(PROJECT_ROOT, 'docs', 'images', `${name}.png`),
      animations: 'disabled',
    });
  };
  const status = (text: string): Promise<void> => window.statusItem().filter({ hasText: text }).waitFor();

  await window.openSideBar('Junro');
  await window.setClipboard(plan);
  await window.runCommand('Junro: Split Plan from Clipboard');
  await panel.card('Implement Markdown export').locator('.card-head').click();
  await save('plan');

  await panel.button('Save Cards').click();
  await status('2 ready');
  await window.runCommand('Junro: Send Ready Cards to Agents');
  await status('running');
  await window.runCommand('Junro: Toggle Autopilot');
  await status('1 to apply');
  await window.terminals.show(/Markdown export/);
  await window.page.locator('.xterm-rows:visible').filter({ hasText: 'export.js' }).waitFor();
  await save('route');

  await window.runCommand('View: Toggle Panel Visibility');
  await panel.tab('Graph').click();
  await panel.node('pn4').click();
  await panel.detail.getByText('Implement Markdown export').first().waitFor();
  await save('graph');

  await window
    .statusItem()
    .filter({ hasText: /^\s*\d+ (unread|to apply)/ })
    .waitFor({ timeout: 240_000 });
  await window.runCommand('Junro: Open Review');
  await panel.button('All Changes').waitFor();
  await save('review');
}

async function main(): Promise<void> {
  const sample = await createSample();
  const editor = await Editor.start({
    env: { DEMO_AGENT_SECONDS: '10' },
    settings: { 'junro.notices': 'none' },
  });
  try {
    await photograph(await editor.open(sample.folder), await readFile(sample.plan, 'utf8'));
  } finally {
    await editor.stop();
    await sample.remove();
  }
}

void main();

import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import type { EditorWindow } from '../../test/editor/support/window';
import { atMost, type Figure } from './figures';
import { interleaved, millisecondsOf } from './timing';

const OPEN = 'Junro: Open Route';
const PATIENCE_MS = 60_000;

/** Playwright's own wait looks ever less often, which would add up to half a second. */
export async function untilShown(element: Locator): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (
    !(await element
      .first()
      .isVisible()
      .catch(() => false))
  ) {
    if (Date.now() > deadline) throw new Error(`${String(element)} did not appear.`);
    await sleep(25);
  }
}

/** Opens a new panel each round, and leaves the last one on its graph. */
export async function openingPanel(window: EditorWindow): Promise<Figure[]> {
  const panel = window.webview();
  const ms = await interleaved(5, {
    async lanes() {
      await window.runCommand('View: Close All Editors');
      await window.page.keyboard.press('F1');
      await window.page.keyboard.type(OPEN);
      await window.page.locator('.quick-input-list .focused').filter({ hasText: OPEN }).waitFor();
      await sleep(1000);
      return millisecondsOf(async () => {
        await window.page.keyboard.press('Enter');
        await untilShown(panel.locator('.view .card'));
      });
    },
    async graph() {
      const tab = panel.getByRole('tab', { name: 'Graph' });
      await tab.hover();
      return millisecondsOf(async () => {
        await window.page.mouse.down();
        await window.page.mouse.up();
        await untilShown(panel.locator('.graph .node'));
      });
    },
  });
  return [
    atMost('Opening the panel, to its cards showing, 1,000 cards', ms.lanes, 1000, 'ms'),
    atMost('Choosing Graph, to its cards showing', ms.graph, 1000, 'ms'),
  ];
}

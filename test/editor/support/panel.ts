import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { AxeResults } from 'axe-core';
import type { Locator } from 'playwright-core';
import { PROJECT_ROOT } from '../../../scripts/programs';
import { BRIEFLY, retry } from './waiting';
import type { EditorWindow } from './window';

const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

/** The Route panel of a window. */
export class Panel {
  constructor(private readonly window: EditorWindow) {}

  get body(): Locator {
    return this.window.webview().locator('body');
  }

  tab(name: string): Locator {
    return this.body.getByRole('tab', { name });
  }

  button(name: string, within = this.body): Locator {
    return within.getByRole('button', { name, exact: true });
  }

  field(name: string, within = this.body): Locator {
    return within.getByRole('textbox', { name, exact: true });
  }

  /** A card of the lanes, of the agents or of the preview. */
  card(title: string): Locator {
    return this.body.locator('.view .card').filter({
      has: this.window.webview().locator('.card-title', { hasText: title }),
    });
  }

  /** The titles of the cards under a heading. */
  titles(heading: string): Promise<string[]> {
    return this.body.locator(`.view [aria-label="${heading}"] .card-title`).allTextContents();
  }

  node(id: string): Locator {
    return this.body.locator(`.node[data-id="${id}"]`);
  }

  get detail(): Locator {
    return this.body.getByRole('complementary');
  }

  refusal(): Promise<string> {
    return this.body.getByRole('alert').innerText();
  }

  async choose(label: string, option: string): Promise<void> {
    await this.body.getByRole('combobox', { name: label }).click();
    await this.body.getByRole('option', { name: option, exact: true }).click();
  }

  /** Uses one of the links that unfold into a search for a card. */
  async pickCard(link: string, query: string): Promise<void> {
    await this.button(link).click();
    const search = this.field('Find a card by id or title', this.body.locator('.picker.open'));
    await search.fill(query);
    await search.press('Enter');
  }

  /** By the editor's own command, which first stores its tabs. The browser's reload does not wait for that. */
  async reloadWindow(): Promise<void> {
    const { page, input } = this.window;
    await retry(async () => {
      await page.keyboard.press('F1');
      await input.field.fill('>Developer: Reload Window', BRIEFLY);
      await input.root.getByRole('option', { name: 'Developer: Reload Window' }).first().waitFor(BRIEFLY);
    });
    await Promise.all([page.waitForEvent('load'), input.accept()]);
  }

  /** What axe finds serious or critical. */
  async violations(): Promise<string[]> {
    const frame = await (await this.body.elementHandle())?.ownerFrame();
    if (!frame) throw new Error('The panel is not open');
    if (!(await frame.evaluate('"axe" in window'))) await frame.evaluate(await readFile(AXE, 'utf8'));
    const { violations } = await frame.evaluate<AxeResults>('axe.run({ resultTypes: ["violations"] })');
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
  }
}

/** The built CLI in a folder: someone other than the editor. Gives its JSON answer. */
export async function junroIn(folder: string, ...args: string[]): Promise<unknown> {
  const cli = join(PROJECT_ROOT, 'dist', 'cli.js');
  const how = { cwd: folder, maxBuffer: 1 << 28 };
  return JSON.parse((await promisify(execFile)(process.execPath, [cli, ...args, '--json'], how)).stdout);
}

import type { Locator, Page } from 'playwright-core';
import { BRIEFLY, exactly, retry } from './waiting';

/** The box at the top of the window: the palette, quick picks and input boxes. */
export class QuickInput {
  readonly root: Locator;
  readonly field: Locator;

  constructor(private readonly page: Page) {
    this.root = page.locator('.quick-input-widget');
    this.field = this.root.locator('.quick-input-box input');
  }

  /** Chooses `label` from the list that `query` opens: `>` for commands, nothing for files. */
  async choose(query: string, label: string): Promise<void> {
    // A list that is already open does not show a command or a file that arrives later.
    await retry(async () => {
      if (await this.root.isVisible()) await this.field.press('Escape', BRIEFLY);
      await this.page.keyboard.press('F1');
      await this.field.fill(query, BRIEFLY);
      await this.item(label).waitFor(BRIEFLY);
    });
    const chosen = await this.item(label).elementHandle();
    await this.item(label).click();
    // The next prompt reuses this box, so an answer must not start while the list is still in it.
    await this.page.waitForFunction(
      ([row, typed]) =>
        !row?.checkVisibility() ||
        document.querySelector<HTMLInputElement>('.quick-input-box input')?.value !== typed,
      [chosen, query] as const,
    );
  }

  /** Waits for a prompt whose title, message or placeholder holds `text`: needed between two input boxes. */
  async waitFor(text: string | RegExp): Promise<void> {
    const byPlaceholder = this.root.filter({ has: this.page.getByPlaceholder(text) });
    await this.root.filter({ hasText: text }).or(byPlaceholder).waitFor();
  }

  /** Types into an input box and presses Enter. */
  async answer(text: string, prompt?: string | RegExp): Promise<void> {
    if (prompt) await this.waitFor(prompt);
    await this.field.fill(text);
    await this.field.press('Enter');
  }

  /** Clicks an item. In a list with check boxes that toggles it, and `accept` ends the list. */
  async pick(label: string | RegExp): Promise<void> {
    await this.item(label).click();
  }

  async accept(): Promise<void> {
    await this.field.press('Enter');
  }

  async cancel(): Promise<void> {
    await this.field.press('Escape');
    await this.root.waitFor({ state: 'hidden' });
  }

  async labels(): Promise<string[]> {
    const labels = this.root.locator('.quick-input-list-row:first-child .label-name:visible');
    return (await labels.allTextContents()).map((label) => label.trim());
  }

  /** The line under an input box: its prompt, or why the value is refused. */
  message(): Promise<string> {
    return this.root.locator('.quick-input-message').innerText();
  }

  private item(label: string | RegExp): Locator {
    return this.root
      .locator('.monaco-list-row .label-name:visible')
      .filter({ hasText: exactly(label) })
      .first();
  }
}

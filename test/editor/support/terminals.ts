import type { Locator, Page } from 'playwright-core';
import { exactly } from './waiting';

/** The terminals in the bottom panel, which must be showing. */
export class Terminals {
  private readonly tabs: Locator;

  constructor(private readonly page: Page) {
    this.tabs = page.locator('.tabs-list .terminal-tabs-entry .label-name');
  }

  async names(): Promise<string[]> {
    return (await this.tabs.allTextContents()).map((name) => name.trim());
  }

  async show(name: string | RegExp): Promise<void> {
    const tab = this.tabs.filter({ hasText: exactly(name) }).first();
    await tab.click();
  }

  /** The lines that the front terminal has on screen, as they are wrapped there. */
  async text(): Promise<string> {
    const lines = await this.page.locator('.terminal-wrapper.active .xterm-rows > div').allTextContents();
    return lines
      .map((line) => line.replaceAll('\u00a0', ' ').trimEnd())
      .join('\n')
      .trimEnd();
  }

  async type(line: string): Promise<void> {
    await this.page.locator('.terminal-wrapper.active .xterm-helper-textarea').focus();
    await this.page.keyboard.type(`${line}\n`);
  }
}

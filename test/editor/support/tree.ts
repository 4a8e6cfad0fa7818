import type { Locator, Page } from 'playwright-core';
import { BRIEFLY, exactly, retry } from './waiting';

export interface Row {
  label: string;
  description: string;
  /** 1 at the top of the tree. */
  level: number;
  /** Absent on a leaf. */
  expanded?: boolean;
}

/** A tree view. The editor draws only the rows that are scrolled into sight, so only those are found. */
export class Tree {
  constructor(
    private readonly page: Page,
    readonly root: Locator,
  ) {}

  rows(): Promise<Row[]> {
    return this.root.locator('.monaco-list-row:visible').evaluateAll((rows) =>
      rows
        .sort((a, b) => Number(a.dataset.index) - Number(b.dataset.index))
        .map((row) => ({
          label: row.querySelector('.label-name')?.textContent ?? '',
          description: row.querySelector('.label-description')?.textContent ?? '',
          level: Number(row.ariaLevel),
          expanded: row.ariaExpanded === null ? undefined : row.ariaExpanded === 'true',
        })),
    );
  }

  /** The labels under each top row: `{ Ready: ['Add tags'], Blocked: [] }`. */
  async groups(): Promise<Record<string, string[]>> {
    const groups: Record<string, string[]> = {};
    let current: string[] = [];
    for (const { label, level } of await this.rows()) {
      if (level === 1) groups[label] = current = [];
      else if (level === 2) current.push(label);
    }
    return groups;
  }

  row(label: string | RegExp): Locator {
    const name = this.page.locator('.label-name').filter({ hasText: exactly(label) });
    return this.root.locator('.monaco-list-row').filter({ has: name }).first();
  }

  async select(first: string | RegExp, ...more: (string | RegExp)[]): Promise<void> {
    await this.nameOf(first).click();
    for (const label of more) await this.nameOf(label).click({ modifiers: ['ControlOrMeta'] });
  }

  async expand(label: string | RegExp): Promise<void> {
    const row = this.row(label);
    if ((await row.getAttribute('aria-expanded')) === 'false')
      await row.locator('.monaco-tl-twistie').click();
    await row.and(this.page.locator('[aria-expanded="true"]')).waitFor();
  }

  async inlineAction(label: string | RegExp, action: string): Promise<void> {
    const button = this.row(label).getByRole('button', { name: action }).first();
    // The buttons show only under the pointer, and a refresh may move the row away from it.
    await retry(async () => {
      await this.nameOf(label).hover(BRIEFLY);
      await button.hover(BRIEFLY);
    });
    await button.click();
  }

  async contextAction(label: string | RegExp, action: string | RegExp): Promise<void> {
    const item = this.page.locator('.monaco-menu .action-item').filter({
      has: this.page.locator('.action-label').filter({ hasText: exactly(action) }),
    });
    await retry(async () => {
      if (await this.page.locator('.monaco-menu').isVisible()) await this.page.keyboard.press('Escape');
      await this.nameOf(label).click({ button: 'right', ...BRIEFLY });
      await item.hover(BRIEFLY);
      await item.and(this.page.locator('.focused')).waitFor(BRIEFLY);
    });
    // A menu ignores the mouse button for its first moments, but never the keyboard.
    await this.page.keyboard.press('Enter');
    await item.waitFor({ state: 'hidden' });
  }

  /** A button in the view's title bar, or in its welcome text. */
  async press(action: string): Promise<void> {
    await this.root.hover();
    const title = this.page.locator('.part.sidebar > .title');
    await this.root.or(title).getByRole('button', { name: action }).first().click();
  }

  async drag(label: string | RegExp, onto: string | RegExp): Promise<void> {
    await this.nameOf(label).dragTo(this.nameOf(onto), { steps: 5 });
  }

  /** Points at a row, and gives its tooltip. */
  async tooltip(label: string | RegExp): Promise<Locator> {
    const tooltip = this.page.locator('.workbench-hover');
    await retry(async () => {
      await this.page.mouse.move(0, 0);
      await tooltip.waitFor({ state: 'hidden', ...BRIEFLY });
      await this.nameOf(label).hover(BRIEFLY);
      await tooltip.waitFor(BRIEFLY);
    });
    return tooltip;
  }

  welcome(): Promise<string> {
    return this.root.locator('.welcome-view-content:visible').innerText();
  }

  /** The part of a row that no inline button covers. */
  private nameOf(label: string | RegExp): Locator {
    return this.row(label).locator('.monaco-icon-label-container');
  }
}

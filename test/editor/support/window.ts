import { basename, join } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { PROJECT_ROOT } from '../../../scripts/programs';
import { Notifications } from './notifications';
import { QuickInput } from './quick-input';
import { Terminals } from './terminals';
import { Tree } from './tree';
import { BRIEFLY, exactly, retry } from './waiting';

/**
 * One window of the editor, driven as a user would. Actions wait for their target. Readers give what is
 * there now, so wrap them in `expect.poll`.
 */
export class EditorWindow {
  readonly input: QuickInput;
  readonly notifications: Notifications;
  readonly terminals: Terminals;

  constructor(readonly page: Page) {
    this.input = new QuickInput(page);
    this.notifications = new Notifications(page);
    this.terminals = new Terminals(page);
  }

  async load(url: string): Promise<void> {
    await this.page.goto(url, { waitUntil: 'commit' });
    await this.started();
  }

  async reload(): Promise<void> {
    await this.page.reload({ waitUntil: 'commit' });
    await this.started();
  }

  /** `title` is the palette's whole line, such as `Junro: Open Route`. */
  runCommand(title: string): Promise<void> {
    return this.input.choose(`>${title}`, title);
  }

  /** Opens a file of the workspace, with the lines from `first` to `last` selected. */
  async openFile(path: string, lines?: [first: number, last: number]): Promise<void> {
    await this.input.choose(lines ? `${path}:${lines[0]}` : path, basename(path));
    await this.page
      .locator(`.editor-instance .monaco-editor.focused[data-uri$="${encodeURI(path)}"]`)
      .waitFor();
    if (!lines) return;
    for (let line = lines[0]; line < lines[1]; line++) await this.page.keyboard.press('Shift+ArrowDown');
    await this.page.keyboard.press('Shift+End');
  }

  /** Presses the plus beside a line of text. */
  async startComment(line: Locator): Promise<void> {
    // The plus shows when the pointer enters a line, but only once an extension has said where comments may go.
    await retry(async () => {
      await this.page.mouse.move(0, 0);
      await line.hover(BRIEFLY);
      await this.page.locator('.comment-range-glyph.line-hover:visible').click(BRIEFLY);
    });
  }

  async typeComment(text: string): Promise<void> {
    await this.page.locator('.review-widget .comment-form .monaco-editor.focused').waitFor();
    await this.page.keyboard.type(text);
  }

  async setClipboard(text: string): Promise<void> {
    await this.page.bringToFront();
    await this.page.evaluate((value) => navigator.clipboard.writeText(value), text);
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The icon of a side bar; its text is its badge. */
  activity(name: string): Locator {
    return this.page.locator('.activitybar .action-item').filter({
      has: this.page.locator(`.action-label[aria-label^="${name}"]`),
    });
  }

  /** Shows a side bar, and gives its first view. */
  async openSideBar(name: string): Promise<Tree> {
    const icon = this.activity(name);
    if ((await icon.getAttribute('aria-expanded')) !== 'true') await icon.click();
    await this.page.locator('.part.sidebar > .title h2').filter({ hasText: name }).waitFor();
    return this.view();
  }

  /** A view of the side bar that is showing, by its heading. */
  view(heading?: string): Tree {
    const panes = this.page.locator('.part.sidebar .pane');
    const has = this.page.locator('.pane-header .title').filter({ hasText: exactly(heading ?? /./) });
    return new Tree(this.page, (heading ? panes.filter({ has }) : panes).first());
  }

  /** The status bar items of an extension. */
  statusItem(extension = 'junro.junro'): Locator {
    return this.page.locator(`.statusbar-item[id^="${extension}"]`);
  }

  async statusBar(): Promise<string[]> {
    const items = await this.page.locator('.statusbar-item:visible').allTextContents();
    return items.map((item) => item.trim()).filter(Boolean);
  }

  tabs(): Promise<string[]> {
    return this.page.locator('.tabs-container .tab .label-name').allTextContents();
  }

  activeTab(): Promise<string> {
    return this.page.locator('.editor-group-container.active .tab.active .label-name').innerText();
  }

  /** Presses a button of a modal dialog, and gives the dialog's text. */
  async answerDialog(button: string): Promise<string> {
    const dialog = this.page.locator('.monaco-dialog-box');
    const text = await dialog.locator('.dialog-message-container').innerText();
    await dialog.getByRole('button', { name: button }).first().click();
    return text;
  }

  /** The page inside the webview that is showing. */
  webview(): FrameLocator {
    return this.page.frameLocator('iframe.webview:visible').frameLocator('#active-frame');
  }

  resize(width: number, height: number): Promise<void> {
    return this.page.setViewportSize({ width, height });
  }

  /** Writes `test-results/<name>.png`, and gives its path. */
  async screenshot(name: string): Promise<string> {
    const path = join(PROJECT_ROOT, 'test-results', `${name.replace(/[^\p{L}\p{N}]+/gu, '-')}.png`);
    await this.page.screenshot({ path, animations: 'disabled' });
    return path;
  }

  close(): Promise<void> {
    return this.page.close();
  }

  /** The editor sets this mark once it has read every extension's manifest and started its hosts. */
  private async started(): Promise<void> {
    await this.page.waitForFunction(
      () => performance.getEntriesByName('code/didLoadExtensions').length > 0,
      undefined,
      { timeout: 120_000, polling: 100 },
    );
  }
}

import type { Locator, Page } from 'playwright-core';

export interface Notice {
  message: string;
  severity: string;
  buttons: string[];
}

/** Toasts. One that only informs is gone after about ten seconds; `openCenter` brings them all back. */
export class Notifications {
  private readonly all: Locator;

  constructor(private readonly page: Page) {
    this.all = page.locator('.notification-list-item:visible');
  }

  list(): Promise<Notice[]> {
    return this.all.evaluateAll((notices) =>
      notices.map((notice) => ({
        message: notice.querySelector('.notification-list-item-message')?.textContent ?? '',
        severity:
          /codicon-(\w+)/.exec(notice.querySelector('.notification-list-item-icon')?.className ?? '')?.[1] ??
          '',
        buttons: [...notice.querySelectorAll('.monaco-button')].map((button) => button.textContent ?? ''),
      })),
    );
  }

  /** The notice whose text holds `text`. */
  find(text: string | RegExp): Locator {
    return this.all.filter({ hasText: text }).first();
  }

  /** Waits for a notice, and gives its whole message. */
  waitFor(text: string | RegExp): Promise<string> {
    return this.find(text).locator('.notification-list-item-message').innerText();
  }

  async press(text: string | RegExp, button: string): Promise<void> {
    await this.find(text).getByRole('button', { name: button, exact: true }).click();
  }

  /** While the centre is open nothing times out, so a slow test misses no notice. */
  async openCenter(): Promise<void> {
    const center = this.page.locator('.notifications-center.visible');
    if (!(await center.isVisible())) await this.page.locator('[id="status.notifications"]').click();
    await center.waitFor();
  }
}

import { createHash } from 'node:crypto';
import { commands, type Disposable, EventEmitter, type ExtensionContext, window } from 'vscode';
import { isAway, type NoticeWindow } from '../../app/attention/announcer';

/** The editor gives each open window a storage folder of its own, and the same one again after a reload. */
export const windowId = ({ storageUri }: ExtensionContext): string =>
  createHash('sha256').update(String(storageUri)).digest('hex').slice(0, 12);

/** Whether this window has the focus and was used a moment ago. After a dropped connection, it keeps its last value. */
export const isHere = (): boolean => window.state.focused && window.state.active;

/** Resolves once the window has answered. Any command that runs in the window would do, and this one shows nothing. */
export async function pingWindow(): Promise<void> {
  await commands.executeCommand('setContext', 'junro.connected', true);
}

/** Tracks when the person leaves this window, and when they come back after a long absence. */
export class Presence implements NoticeWindow, Disposable {
  private readonly returns = new EventEmitter<void>();
  readonly onDidReturn = this.returns.event;
  readonly ping = pingWindow;

  leftAt = isHere() ? undefined : Date.now();
  private readonly states = window.onDidChangeWindowState(() => {
    const wasAway = isAway(this.leftAt);
    this.leftAt = isHere() ? undefined : (this.leftAt ?? Date.now());
    if (wasAway && isHere()) this.returns.fire();
  });

  constructor(readonly id: string) {}

  get focused(): boolean {
    return window.state.focused;
  }

  dispose(): void {
    this.states.dispose();
    this.returns.dispose();
  }
}

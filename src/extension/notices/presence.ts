import { createHash } from 'node:crypto';
import { type Disposable, EventEmitter, type ExtensionContext, window } from 'vscode';

/** A shorter absence is a glance at another program, not a return. */
const AWAY_MS = 5 * 60_000;

/** The editor gives each open window a storage folder of its own, and the same one again after a reload. */
export const windowId = ({ storageUri }: ExtensionContext): string =>
  createHash('sha256').update(String(storageUri)).digest('hex').slice(0, 12);

/** At this window now: it has the focus, and was used a moment ago. */
export const isHere = (): boolean => window.state.focused && window.state.active;

/** Whether the person has left this window for long, and when they come back. */
export class Presence implements Disposable {
  private readonly returns = new EventEmitter<void>();
  readonly onDidReturn = this.returns.event;

  /** Undefined while they are here. */
  leftAt = isHere() ? undefined : Date.now();
  private readonly states = window.onDidChangeWindowState(() => {
    const wasAway = this.away;
    this.leftAt = isHere() ? undefined : (this.leftAt ?? Date.now());
    if (wasAway && !this.away) this.returns.fire();
  });

  get away(): boolean {
    return this.leftAt !== undefined && Date.now() - this.leftAt > AWAY_MS;
  }

  dispose(): void {
    this.states.dispose();
    this.returns.dispose();
  }
}

import { type Disposable, type WebviewPanel, window } from 'vscode';
import { markDigestSeen } from '../../app/attention/unread';
import type { Totals } from '../../core/board/board';
import type { LiveProject } from '../live-project';
import { logError } from '../log';
import { isHere, pingWindow } from '../notices/presence';
import type { Channel } from '../panel/channel';
import { reviewView } from './review-view';

/** Feeds the Review tab while it is the panel's tab, and marks the digest seen while the person is there. */
export class ReviewTab implements Disposable {
  /**
   * Where the digest began when the tab was opened. Sending a card back starts work, which drops what has been
   * seen from the digest, and the other cards must not vanish under the person's eyes. A new night begins afresh.
   */
  private opened?: { from: Totals; night?: number };
  private readonly states = window.onDidChangeWindowState(() => this.markSeen());

  constructor(
    private readonly live: LiveProject,
    private readonly frame: WebviewPanel,
    private readonly channel: Channel,
  ) {}

  setShown(shown: boolean): void {
    const { digest, autopilot } = this.live.board;
    this.opened = shown ? { from: digest.from, night: autopilot?.since } : undefined;
    this.refresh();
  }

  refresh(): void {
    if (!this.opened || !this.frame.visible) return;
    if (this.opened.night !== this.live.board.autopilot?.since) return this.setShown(true);
    this.channel.update({ type: 'review', review: reviewView(this.live, this.opened.from, Date.now()) });
    this.markSeen();
  }

  dispose(): void {
    this.states.dispose();
  }

  private markSeen(): void {
    const { project, board } = this.live;
    if (!this.opened || !this.frame.visible || !isHere()) return;
    // A window whose connection has dropped still looks as if the person were there.
    pingWindow()
      .then(() => markDigestSeen(project, board))
      .catch(logError);
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { type Disposable, window } from 'vscode';
import { beat, BEAT_MS, claimNotices, isOpen } from '../../app/attention/notices';
import { hasNews, type Notice } from '../../core/attention/notices';
import { coalesce } from '../../app/coalesce';
import type { LiveProject } from '../live-project';
import { logError } from '../log';
import type { Presence } from './presence';

/** Results that come within this long of each other make one notice. */
const QUIET_MS = 2000;
const MOST_WAITS = 5;

/** Decides when this window speaks about one project. */
export class Announcer implements Disposable {
  /** Call it whenever the board has changed. */
  readonly look = coalesce(() => this.announce().catch(logError));

  /** Opening a project is a return to it, unless the window has only been reloaded. */
  private returned: Promise<boolean>;
  private readonly timer = setInterval(() => void this.look(), BEAT_MS);
  private readonly returns: Disposable;
  private disposed = false;

  constructor(
    private readonly live: LiveProject,
    private readonly windowId: string,
    private readonly presence: Presence,
    private readonly say: (notice: Notice) => void,
  ) {
    this.returned = isOpen(live.project, windowId).then((open) => !open);
    this.returns = presence.onDidReturn(() => {
      this.returned = Promise.resolve(true);
      void this.look();
    });
    void this.look();
  }

  dispose(): void {
    this.disposed = true;
    clearInterval(this.timer);
    this.returns.dispose();
  }

  private async announce(): Promise<void> {
    const { live, presence } = this;
    const returned = await this.returned;
    this.returned = Promise.resolve(false);
    if (live.groups.running.length > 0 || hasNews(live.board)) await beat(live.project, this.windowId);
    if (presence.away || !hasNews(live.board)) return;
    if (!returned) await this.gather();
    if (this.disposed) return;
    const hereAt = presence.leftAt ?? Date.now();
    (await claimNotices(live.project, this.windowId, { returned, hereAt })).forEach(this.say);
    await live.refresh();
  }

  private async gather(): Promise<void> {
    const latest = (): number | undefined =>
      this.live.board.journal.findLast(({ what }) => ['ended', 'added', 'proposed'].includes(what))?.seq;
    for (let waits = 0, before; waits < MOST_WAITS && before !== latest(); waits++) {
      before = latest();
      await sleep(QUIET_MS);
    }
    // Of two windows on one project, the one that the person is looking at speaks first.
    if (!window.state.focused) await sleep(QUIET_MS);
  }
}

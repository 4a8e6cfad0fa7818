import { hasNews, type Notice } from '../../core/attention/notices';
import type { Board } from '../../core/board/board';
import { coalesce } from '../coalesce';
import type { Project } from '../project';
import { beat, BEAT_MS, claimNotices, isOpen } from './notices';

/** An absence that is shorter than this is only a glance at another program. */
export const AWAY_MS = 5 * 60_000;
/** Results that come within this long of each other make one notice. */
const QUIET_MS = 2000;
const MOST_WAITS = 5;

/** The window in which notices are shown. */
export interface NoticeWindow {
  readonly id: string;
  readonly focused: boolean;
  /** When the person left it. It is undefined while they are there. */
  readonly leftAt?: number;
  /** Resolves once the window has answered. While its connection is down, it does not. */
  ping(): Promise<void>;
}

interface WatchedProject {
  readonly project: Project;
  readonly board: Board;
  refresh(): Promise<void>;
}

export const isAway = (leftAt?: number): boolean => leftAt !== undefined && Date.now() - leftAt > AWAY_MS;

const quietPeriod = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, QUIET_MS));

/** Decides when one window shows the notices of one project. */
export class Announcer {
  /** Call it whenever the board has changed. */
  readonly look = coalesce(() => this.announce().catch(this.onError));

  private returned = false;
  private started = false;
  private disposed = false;
  private readonly timer = setInterval(() => void this.look(), BEAT_MS);

  constructor(
    private readonly live: WatchedProject,
    private readonly window: NoticeWindow,
    private readonly show: (notice: Notice) => void,
    private readonly onError: (error: unknown) => void,
  ) {
    void this.look();
  }

  /** Call it when the person comes back after a long absence. */
  personReturned(): void {
    this.returned = true;
    void this.look();
  }

  dispose(): void {
    this.disposed = true;
    clearInterval(this.timer);
  }

  private async announce(): Promise<void> {
    const { live, window } = this;
    // Opening a project is a return to it, unless the window has only been reloaded.
    if (!this.started && !(await isOpen(live.project, window.id))) this.returned = true;
    this.started = true;
    if (hasNews(live.board) || live.board.cards.some(({ status }) => status === 'running')) {
      await this.untilConnected();
      await beat(live.project, window.id);
    }
    if (!isAway(window.leftAt) && hasNews(live.board)) await this.showNotices();
    else this.returned = false;
  }

  private async showNotices(): Promise<void> {
    const { live, window } = this;
    if (!this.returned) await this.waitForMoreResults();
    await this.untilConnected();
    if (this.disposed) return;
    const person = { returned: this.returned, hereAt: window.leftAt ?? Date.now() };
    this.returned = false;
    (await claimNotices(live.project, window.id, person)).forEach(this.show);
    await live.refresh();
  }

  /**
   * A remote extension host lives on for hours after its connection drops, and still believes that its window has the
   * focus. Meanwhile it must neither take notices nor look open to other windows.
   */
  private async untilConnected(): Promise<void> {
    const askedAt = Date.now();
    await this.window.ping();
    if (isAway(askedAt)) this.returned = true;
  }

  private async waitForMoreResults(): Promise<void> {
    const latest = (): number | undefined =>
      this.live.board.journal.findLast(({ what }) => ['ended', 'added', 'proposed'].includes(what))?.seq;
    for (let waits = 0, before; waits < MOST_WAITS && before !== latest(); waits++) {
      before = latest();
      await quietPeriod();
    }
    // Of two windows on one project, the one that has the focus gets the first chance.
    if (!this.window.focused) await quietPeriod();
  }
}

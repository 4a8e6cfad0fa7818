import type { Disposable } from 'vscode';
import type { Project } from '../../app/project';
import { followLog, type LogFollower } from '../../app/runs/run-files';
import { wordLogEntry } from '../../app/wording/terminal';
import { liveRun } from '../../core/board/card';
import type { Standing } from '../../core/board/groups';
import type { LogEntry } from '../../core/run/log';
import { coalesce } from '../../app/coalesce';
import { oneLine } from '../text';

const REST_MS = 200;

/** What an entry says that the agent is doing. Steps and usage are shown in their own places. */
export function activityOf(entry: LogEntry): string | undefined {
  if (entry.type === 'step' || entry.type === 'usage') return undefined;
  return oneLine(wordLogEntry(entry)?.text.trimEnd().split('\n').at(-1) ?? '') || undefined;
}

/** The last line of each live run's log, told a few times a second at most. */
export class Activities implements Disposable {
  private readonly followers = new Map<string, LogFollower>();
  private readonly latest: Record<string, string> = {};
  private readonly tell: () => Promise<void>;

  constructor(
    private readonly project: Project,
    onChange: (byRun: Record<string, string>) => void,
  ) {
    this.tell = coalesce(() => Promise.resolve(onChange(this.latest)), REST_MS);
  }

  follow(running: Standing[]): void {
    const wanted = new Set(running.flatMap(({ card }) => liveRun(card)?.id ?? []));
    for (const [id, follower] of this.followers) {
      if (wanted.has(id)) continue;
      follower.stop();
      this.followers.delete(id);
      delete this.latest[id];
    }
    for (const id of wanted) {
      if (!this.followers.has(id))
        this.followers.set(
          id,
          followLog(this.project, id, (entries) => this.hear(id, entries)),
        );
    }
    void this.tell();
  }

  dispose(): void {
    this.follow([]);
  }

  private hear(id: string, entries: LogEntry[]): void {
    const last = entries.findLast(activityOf);
    if (!last) return;
    this.latest[id] = activityOf(last) ?? '';
    void this.tell();
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import {
  type CommentController,
  type CommentThread,
  CommentThreadCollapsibleState,
  Disposable,
  type Uri,
  window,
  workspace,
} from 'vscode';
import { findMovedFile } from '../../app/research/threads';
import { markRead } from '../../app/attention/unread';
import { isUnread } from '../../core/attention/notices';
import { isAnswerVisible, type Thread, threadsOf } from '../../core/attention/threads';
import type { Lines } from '../../core/attention/anchor';
import { idsOf } from '../../core/board/edits';
import { coalesce } from '../../app/coalesce';
import type { LiveProject } from '../live-project';
import { logError } from '../log';
import { isHere, pingWindow } from '../notices/presence';
import { commentsOf } from './comments';
import { type Place, placeOf, rangeOf } from './place';

export interface ShownThread {
  thread: Thread;
  place: Place;
  widget: CommentThread;
  /** What the widget's comments were made from. */
  state?: string;
}

export type OwnedThread = ShownThread & { live: LiveProject };

const REST_MS = 200;
/** The editor needs a moment to draw a thread, and to report which lines are then still in view. */
const LAYOUT_MS = 600;
const { Collapsed, Expanded } = CommentThreadCollapsibleState;

/** Keeps a project's questions and answers on the lines that they are about. */
export class Threads implements Disposable {
  readonly shown = new Map<string, ShownThread>();
  /** The ids of threads that are normally hidden, and that the person has asked for with Go to Origin. */
  readonly requested = new Set<string>();
  readonly look = coalesce(() => this.update().catch(logError), REST_MS);

  /** Threads that must be placed again, because their file has changed. */
  private readonly stale = new Set<string>();
  /** For each thread whose file is missing, the path that it had and the file that a search found in its place. */
  private readonly missing = new Map<string, { path: string; guess?: string }>();
  private readonly readInView = coalesce(() => this.markInView().catch(logError), REST_MS);
  private watching?: Disposable;
  private disposed = false;

  constructor(
    readonly live: LiveProject,
    private readonly controller: CommentController,
    private readonly onChange: () => void,
  ) {
    void this.look();
  }

  /** Places a thread afresh, with a new search if its file is missing. */
  async placeAgain(id: string): Promise<void> {
    this.missing.delete(id);
    this.stale.add(id);
    await this.look();
  }

  dispose(): void {
    this.disposed = true;
    this.watching?.dispose();
    for (const id of this.shown.keys()) this.remove(id);
  }

  private async update(): Promise<void> {
    const threads = threadsOf(this.live.board, this.requested).filter(({ last }) => !last.dismissed);
    if (this.disposed || threads.length + this.shown.size === 0) return;
    this.watching ??= this.watch();
    const ids = new Set(threads.map(({ id }) => id));
    for (const id of this.shown.keys()) if (!ids.has(id)) this.remove(id);
    for (const id of this.missing.keys()) if (!ids.has(id)) this.missing.delete(id);
    for (const thread of threads) await this.show(thread);
    this.onChange();
    void this.readInView();
  }

  private async show(thread: Thread): Promise<void> {
    const before = this.shown.get(thread.id);
    const moved =
      this.stale.delete(thread.id) || JSON.stringify(before?.thread.origin) !== JSON.stringify(thread.origin);
    const place = moved ? await this.find(thread) : before?.place;
    const state = thread.cards
      .map(({ title, status, runs }) => `${title} ${status} ${runs.at(-1)?.id} ${runs.at(-1)?.outcome}`)
      .join();
    const kept = before?.widget.uri.toString() === place?.uri.toString() ? before : undefined;
    const comments =
      place && kept?.state !== state
        ? (await Promise.all(thread.cards.map((card) => commentsOf(this.live, card)))).flat()
        : undefined;
    const wasOpen = before?.widget.collapsibleState === Expanded;
    if (!kept) this.remove(thread.id);
    if (!place || this.disposed) return;

    // A thread is never created empty, because the editor would take it for a draft and put the cursor in it.
    const widget =
      kept?.widget ?? this.controller.createCommentThread(place.uri, rangeOf(place), comments ?? []);
    const needsReading = ['running', 'attention'].includes(thread.last.status) || thread.cards.some(isUnread);
    if (!kept) widget.collapsibleState = needsReading || wasOpen ? Expanded : Collapsed;
    if (moved) widget.range = rangeOf(place);
    if (kept && comments) widget.comments = comments;
    widget.canReply = thread.last.status !== 'running';
    widget.label = labelOf(thread, place);
    widget.contextValue = thread.last.runs.some(({ summary }) => summary) ? 'answered' : 'asked';
    this.shown.set(thread.id, { thread, place, widget, state });
  }

  /** The origin's own file always comes first, so a thread goes back to it when it returns. */
  private async find({ id, origin }: Thread): Promise<Place | undefined> {
    const { project } = this.live;
    const place = await placeOf(project, origin);
    if (place || origin.kind !== 'selection') {
      this.missing.delete(id);
      return place;
    }
    const placeIn = async (path?: string): Promise<Place | undefined> => {
      const other = path === undefined ? undefined : await placeOf(project, { ...origin, path });
      return other && { ...other, guessed: true };
    };
    const earlier = this.missing.get(id);
    if (earlier?.path === origin.path) {
      const same = await placeIn(earlier.guess);
      if (!earlier.guess || (same && !same.lost)) return same;
    }
    // The entry is made before the search, so that the watcher notices a file that comes back meanwhile.
    this.missing.set(id, { path: origin.path });
    const guess = await findMovedFile(project, origin);
    this.missing.set(id, { path: origin.path, guess });
    return placeIn(guess);
  }

  private remove(id: string): void {
    this.shown.get(id)?.widget.dispose();
    this.shown.delete(id);
  }

  /** An answer that the person has on screen needs neither a badge nor a notice. */
  private async markInView(): Promise<void> {
    const unread = [...this.shown.values()].filter(({ thread }) => thread.cards.some(isUnread));
    if (unread.length === 0) return;
    await sleep(LAYOUT_MS);
    await pingWindow();
    const seen = unread.filter(
      (shown) => isHere() && this.shown.get(shown.thread.id)?.state === shown.state && isInView(shown),
    );
    if (seen.length > 0)
      await markRead(this.live.project, ...idsOf(seen.flatMap(({ thread }) => thread.cards)));
  }

  private watch(): Disposable {
    const changed = (uri: Uri): void => {
      for (const [id, { place }] of this.shown)
        if (`${place.uri.toString()}/`.startsWith(`${uri.toString()}/`)) this.stale.add(id);
      // When a whole folder comes back, the editor may report only the folder.
      const name = uri.path.split('/').at(-1) ?? '';
      for (const [id, { path }] of this.missing) if (path.split('/').includes(name)) this.stale.add(id);
      if (this.stale.size > 0) void this.look();
    };
    const files = workspace.createFileSystemWatcher('**');
    return Disposable.from(
      files,
      ...[files.onDidCreate, files.onDidChange, files.onDidDelete].map((event) => event(changed)),
      workspace.onDidChangeTextDocument(({ document }) => changed(document.uri)),
      window.onDidChangeVisibleTextEditors(this.readInView),
      window.onDidChangeTextEditorVisibleRanges(this.readInView),
      window.onDidChangeTextEditorSelection(this.readInView),
      window.onDidChangeWindowState(this.readInView),
    );
  }
}

function labelOf({ origin }: Thread, { lost, guessed }: Place): string {
  if (lost) return t('Research (the lines that it was about are gone)');
  return guessed && origin.kind === 'selection' ? t('Research (asked in {0})', origin.path) : t('Research');
}

function isInView({ thread, place, widget }: ShownThread): boolean {
  if (widget.collapsibleState !== Expanded) return false;
  return window.visibleTextEditors.some(({ document, visibleRanges }) => {
    const visible = visibleRanges.map(({ start, end }): Lines => [start.line + 1, end.line + 1]);
    const isSameFile = document.uri.toString() === place.uri.toString();
    return isSameFile && isAnswerVisible(place.lines[1], thread.cards.length, visible);
  });
}

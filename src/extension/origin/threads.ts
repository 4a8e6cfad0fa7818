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
import { followMovedFile } from '../../app/research/threads';
import { markRead } from '../../app/attention/unread';
import { isUnread } from '../../core/attention/notices';
import { type Thread, threadsOf } from '../../core/attention/threads';
import { idsOf } from '../../core/board/edits';
import { coalesce } from '../../app/coalesce';
import type { LiveProject } from '../live-project';
import { logError } from '../log';
import { isHere } from '../notices/presence';
import { commentsOf } from './comments';
import { type Place, placeOf, rangeOf } from './place';

export interface ShownThread {
  thread: Thread;
  place: Place;
  widget: CommentThread;
  /** What the widget's comments were made from. */
  state?: string;
}

const REST_MS = 200;
const { Collapsed, Expanded } = CommentThreadCollapsibleState;

/** Keeps a project's questions and answers on the lines that they are about. */
export class Threads implements Disposable {
  readonly shown = new Map<string, ShownThread>();
  readonly look = coalesce(() => this.update().catch(logError), REST_MS);

  /** Threads that must be placed again, because their file has changed. */
  private readonly stale = new Set<string>();
  /** Threads whose file is gone and has been searched for, and the path that it had. */
  private readonly gone = new Map<string, string>();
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

  dispose(): void {
    this.disposed = true;
    this.watching?.dispose();
    for (const id of this.shown.keys()) this.remove(id);
  }

  private async update(): Promise<void> {
    const threads = threadsOf(this.live.board).filter(({ last }) => !last.dismissed);
    if (this.disposed || threads.length + this.shown.size === 0) return;
    this.watching ??= this.watch();
    const ids = new Set(threads.map(({ id }) => id));
    for (const id of this.shown.keys()) if (!ids.has(id)) this.remove(id);
    for (const thread of threads) await this.show(thread);
    this.onChange();
    await this.markInView();
  }

  private async show(thread: Thread): Promise<void> {
    const before = this.shown.get(thread.id);
    const moved =
      this.stale.delete(thread.id) || JSON.stringify(before?.thread.origin) !== JSON.stringify(thread.origin);
    const place = moved ? await this.find(thread) : before?.place;
    const state = thread.cards
      .map(({ title, runs }) => `${title} ${runs.at(-1)?.id} ${runs.at(-1)?.outcome}`)
      .join();
    const kept = before?.widget.uri.toString() === place?.uri.toString() ? before : undefined;
    const comments =
      place && kept?.state !== state
        ? (await Promise.all(thread.cards.map((card) => commentsOf(this.live.project, card)))).flat()
        : undefined;
    const wasOpen = before?.widget.collapsibleState === Expanded;
    if (!kept) this.remove(thread.id);
    if (!place || this.disposed) return;

    // Never created empty: the editor would take that for a draft, and put the cursor in it.
    const widget =
      kept?.widget ?? this.controller.createCommentThread(place.uri, rangeOf(place), comments ?? []);
    const isNews = thread.last.status === 'running' || thread.cards.some(isUnread);
    if (!kept) widget.collapsibleState = isNews || wasOpen ? Expanded : Collapsed;
    if (moved) widget.range = rangeOf(place);
    if (kept && comments) widget.comments = comments;
    widget.canReply = thread.last.status !== 'running';
    widget.label = place.lost ? t('Research (the lines that it was about are gone)') : t('Research');
    widget.contextValue = thread.last.runs.some(({ summary }) => summary) ? 'answered' : 'asked';
    this.shown.set(thread.id, { thread, place, widget, state });
  }

  private async find({ id, origin }: Thread): Promise<Place | undefined> {
    const { project } = this.live;
    const place = await placeOf(project, origin);
    if (place) this.gone.delete(id);
    if (place || origin.kind !== 'selection' || this.gone.get(id) === origin.path) return place;
    this.gone.set(id, origin.path);
    const path = await followMovedFile(project, origin);
    return path === undefined ? undefined : placeOf(project, { ...origin, path });
  }

  private remove(id: string): void {
    this.shown.get(id)?.widget.dispose();
    this.shown.delete(id);
  }

  /** An answer that is open before the person's eyes needs neither a badge nor a notice. */
  private async markInView(): Promise<void> {
    const seen = [...this.shown.values()].filter(({ widget }) => isHere() && isInView(widget));
    const unread = seen.flatMap(({ thread }) => thread.cards.filter(isUnread));
    if (unread.length > 0) await markRead(this.live.project, ...idsOf(unread));
  }

  private watch(): Disposable {
    const changed = (uri: Uri): void => {
      for (const [id, { place }] of this.shown)
        if (`${place.uri.toString()}/`.startsWith(`${uri.toString()}/`)) this.stale.add(id);
      if (this.stale.size > 0 || [...this.gone.values()].some((path) => uri.path.endsWith(path)))
        void this.look();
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

const isInView = ({ uri, range, collapsibleState }: CommentThread): boolean =>
  collapsibleState === Expanded &&
  window.visibleTextEditors.some(
    ({ document, visibleRanges }) =>
      document.uri.toString() === uri.toString() &&
      visibleRanges.some(
        ({ start, end }) => !!range && start.line <= range.end.line && range.end.line <= end.line,
      ),
  );

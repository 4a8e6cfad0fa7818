import { dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Disposable, Uri, window, workspace, RelativePattern } from 'vscode';
import type { Situation } from '../app/actions/action';
import { dispatch } from '../app/runs/dispatch';
import { type Unapplied, unappliedWork } from '../app/landing/unapplied';
import type { Project } from '../app/project';
import { wordError } from '../app/wording/refusal';
import { loadWorkflows, workflowFolder } from '../app/config/workflows';
import { type Board, emptyBoard } from '../core/board/board';
import type { Card } from '../core/board/card';
import { type Group, grouped, type Standing } from '../core/board/groups';
import { type WorkState, workStateOf } from '../core/board/work';
import { refusalOf } from '../core/refusal';
import { needsWaker } from '../core/run/night';
import { landedRuns } from '../core/run/run';
import { BUILTIN_WORKFLOWS } from '../core/workflow/builtin';
import type { Workflow } from '../core/workflow/workflow';
import { coalesce } from '../app/coalesce';
import { log, logError } from './log';
import type { Programs } from './programs';

/** How soon the death of a runner or of the waker is noticed. */
const PATROL_MS = 4000;
/** Leaves the extension host room to breathe while many runs write to the board. */
const REST_MS = 50;
const GIT_REST_MS = 300;

/** A project as it stands now, whichever process changed it. Views read it; changes go through `app`. */
export class LiveProject implements Disposable {
  board: Board = emptyBoard('');
  groups: Record<Group, Standing[]> = grouped(this.board);
  workflows: readonly Workflow[] = BUILTIN_WORKFLOWS;
  unapplied?: Unapplied;
  /** Why the board cannot be read. It is shown as empty meanwhile. */
  trouble?: string;
  /** The trouble is one that a backup mends. */
  damaged = false;

  /** Resolves once `board` holds every change made before the call. */
  readonly refresh = coalesce(() => this.readBoard(), REST_MS);
  private readonly refreshUnapplied = coalesce(() => this.readUnapplied().catch(logError), GIT_REST_MS);
  private readonly patrol = coalesce(() => this.keepMoving().catch(logError));
  private readonly owned: Disposable[];
  private unappliedIds = new Set<string>();
  private inUse = false;
  private disposed = false;

  constructor(
    readonly project: Project,
    private readonly programs: Programs,
    private readonly onChange: (live: LiveProject) => void,
  ) {
    this.owned = [new Disposable(project.store.watch(() => void this.refresh().catch(logError)))];
  }

  dispose(): void {
    this.disposed = true;
    Disposable.from(...this.owned).dispose();
  }

  situationOf(standing: Standing): Situation {
    return { ...standing, git: this.project.git };
  }

  workStateOf(card: Card): WorkState {
    return workStateOf(card, this.unappliedIds);
  }

  private async readBoard(): Promise<void> {
    const before = this.board;
    try {
      const board = await this.project.store.read();
      if (board.revision === before.revision && board.prefix === before.prefix && !this.trouble) return;
      [this.board, this.trouble, this.damaged] = [board, undefined, false];
    } catch (error) {
      [this.board, this.trouble] = [emptyBoard(''), wordError(error)];
      this.damaged = ['store-corrupt', 'store-missing'].includes(refusalOf(error)?.kind ?? '');
      log.error(this.trouble);
    }
    if (this.disposed) return;
    const wereRunning = this.groups.running.length;
    this.groups = grouped(this.board);
    // A dead run that a mere reader has ended leaves a slot which nobody has filled.
    if (this.board.autopilot?.on && this.groups.running.length < wereRunning) void this.patrol();
    if (this.board.revision > 0 && !this.inUse) this.comeIntoUse();
    if (landingsOf(this.board) !== landingsOf(before)) void this.refreshUnapplied();
    // Reading and drawing a big board each get a turn of their own.
    await nextTurn();
    this.onChange(this);
  }

  /** A project in which Junro was never used costs one look at a missing file, and no more. */
  private comeIntoUse(): void {
    this.inUse = true;
    const timer = setInterval(
      () => (this.groups.running.length > 0 || needsWaker(this.board)) && void this.patrol(),
      PATROL_MS,
    );
    const readWorkflows = coalesce(() => this.readWorkflows().catch(logError));
    const gitFolder = dirname(this.project.store.folder);
    this.owned.push(
      new Disposable(() => clearInterval(timer)),
      watch(workflowFolder(this.project.root), '*', readWorkflows),
    );
    if (this.project.git) {
      this.owned.push(
        watch(gitFolder, 'HEAD', this.refreshUnapplied),
        watch(
          join(gitFolder, 'refs', 'heads'),
          '**',
          ({ path }) => isCardBranch(path) || this.refreshUnapplied(),
        ),
        // Not every file system reports changes, and not every repository keeps its branches as files.
        window.onDidChangeWindowState(({ focused }) => focused && this.refreshUnapplied()),
      );
    }
    void readWorkflows();
    void this.patrol();
  }

  private async keepMoving(): Promise<void> {
    await this.programs.install();
    if (!this.disposed) await dispatch(this.project);
  }

  private async readWorkflows(): Promise<void> {
    this.workflows = await loadWorkflows(this.project.root);
    this.onChange(this);
  }

  private async readUnapplied(): Promise<void> {
    const work = await unappliedWork(this.project, this.board);
    const now = work && work.cards.length + work.diff.changes.length > 0 ? work : undefined;
    if (keyOf(now) === keyOf(this.unapplied) || this.disposed) return;
    this.unapplied = now;
    this.unappliedIds = new Set(now?.cards.map(({ id }) => id));
    this.onChange(this);
  }
}

const landingsOf = ({ base, merged, cards }: Board): string =>
  `${base?.commit} ${merged?.commit} ${merged?.replaces.length} ${cards.flatMap(landedRuns).length}`;

/** These move all the time while cards run, and each look at git holds up the extension host for a moment. */
const isCardBranch = (path: string): boolean => path.includes('/refs/heads/junro/card');

const keyOf = (work?: Unapplied): string =>
  work ? [work.branch, work.diff.from, work.diff.to, work.cards.length].join(' ') : '';

function watch(folder: string, glob: string, onEvent: (file: Uri) => unknown): Disposable {
  const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.file(folder), glob));
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(onEvent);
  return watcher;
}

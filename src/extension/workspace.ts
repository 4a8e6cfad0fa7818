import { t } from '@vscode/l10n';
import { commands, Disposable, EventEmitter, type Uri, window, workspace } from 'vscode';
import { openProject } from '../app/project';
import { coalesce } from '../app/coalesce';
import { LiveProject } from './live-project';
import { logError } from './log';
import type { Programs } from './programs';
import { labelText } from './text';

/** The editor's file watcher can miss a new `.git` folder, so a plain folder is looked at this often. */
const GIT_INIT_MS = 3000;

/** The projects open in this window. Two folders of one repository are one project. */
export class Workspace implements Disposable {
  /** The rows that are selected in the sidebar. */
  selection: readonly unknown[] = [];
  /** Empty until `ready`. */
  projects: LiveProject[] = [];
  /** Resolves when the projects have been found and read for the first time. */
  readonly ready: Promise<void>;

  private readonly changes = new EventEmitter<LiveProject | undefined>();
  /** Gives the project that changed, or nothing when the list of projects did. */
  readonly onDidChange = this.changes.event;

  private byFolder = new Map<string, LiveProject>();
  private readonly timer = setInterval(() => this.lookForGitInit(), GIT_INIT_MS);
  private readonly rescan = coalesce(() => this.scan().catch(logError));
  private readonly folderChanges = workspace.onDidChangeWorkspaceFolders(this.rescan);

  constructor(readonly programs: Programs) {
    this.ready = this.rescan();
  }

  find(root: string): LiveProject | undefined {
    return this.projects.find(({ project }) => project.root === root);
  }

  /** The project that a file belongs to. */
  containing(file: Uri): LiveProject | undefined {
    return this.byFolder.get(workspace.getWorkspaceFolder(file)?.uri.fsPath ?? '');
  }

  /** The project to act on, ready to run things: the only one, the one that holds `hint`, or the person's pick. */
  async pick(hint?: Uri): Promise<LiveProject | undefined> {
    await this.rescan();
    const live = (hint && this.containing(hint)) ?? (await this.ask());
    if (live) await this.programs.install();
    return live;
  }

  dispose(): void {
    clearInterval(this.timer);
    Disposable.from(this.folderChanges, this.changes, ...this.projects).dispose();
  }

  private async ask(): Promise<LiveProject | undefined> {
    if (this.projects.length === 1) return this.projects[0];
    if (this.projects.length === 0) {
      void window
        .showInformationMessage(
          t('Junro keeps its cards with a project. Open a folder first.'),
          t('Open Folder'),
        )
        .then((chosen) => chosen && commands.executeCommand('vscode.openFolder'));
      return undefined;
    }
    const active = window.activeTextEditor && this.containing(window.activeTextEditor.document.uri);
    const items = this.projects
      .toSorted((a, b) => Number(b === active) - Number(a === active))
      .map((live) => ({
        label: labelText(live.project.name),
        description: labelText(live.project.root),
        live,
      }));
    return (await window.showQuickPick(items, { placeHolder: t('Which project?') }))?.live;
  }

  private async scan(): Promise<void> {
    const before = this.projects;
    const byStore = new Map<string, LiveProject>();
    const byFolder = new Map<string, LiveProject>();
    for (const { uri } of workspace.workspaceFolders ?? []) {
      if (uri.scheme !== 'file') continue;
      const project = await openProject(uri.fsPath, this.programs.folder).catch(logError);
      if (!project) continue;
      const live =
        byStore.get(project.store.folder) ??
        before.find((known) => known.project.store.folder === project.store.folder) ??
        new LiveProject(project, this.programs, (changed) => this.announce(changed));
      byStore.set(project.store.folder, live);
      byFolder.set(uri.fsPath, live);
    }
    const projects = [...byStore.values()];
    await Promise.all(projects.filter((live) => !before.includes(live)).map((live) => live.refresh()));
    this.byFolder = byFolder;
    if (projects.length === before.length && projects.every((live, index) => live === before[index])) return;
    this.projects = projects;
    for (const live of before) if (!projects.includes(live)) live.dispose();
    this.changes.fire(undefined);
  }

  private announce(live: LiveProject): void {
    if (this.projects.includes(live)) this.changes.fire(live);
    // Another process may have moved the board into a new repository.
    if (!live.project.git && live.board.revision === 0) void this.rescan();
  }

  /** The board then moves into the repository, which must wait until no runner is writing to it. */
  private lookForGitInit(): void {
    const plain = this.projects.filter(({ project }) => !project.git);
    if (plain.length > 0 && plain.every(({ groups }) => groups.running.length === 0)) void this.rescan();
  }
}

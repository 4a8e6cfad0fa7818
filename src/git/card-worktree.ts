import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { addCardWorktree, cardFolder } from './card-folder';
import { baseRef, branchRef, ensureRefs, setBase } from './card-refs';
import { copyLandedVersions, LANDED_COPY, stageLandedCopies, unresolved } from './conflicts';
import { pathsBetween } from './diff';
import { git, tryGit } from './git';
import { undoHalfCheckout } from './half-checkout';
import { keepFile, keptFolderOf, unsavedFiles } from './kept';
import { findLeftAside } from './left-aside';
import { applyChange, DRAFT_MESSAGE, draftCommit, type Merged, treeOf } from './merge';
import { followOlderBase, releaseLanded } from './moved-head';
import { nestedRepositories, peek, type Rules, snapshot } from './snapshot';
import { fillSubmodules } from './submodules';
import { untrackedEntries, walk, within } from './untracked';
import { NO_NOTES, type Notes, readNotes, writeNotes } from './worktree-notes';
import { findWorktree, moveWorktree, removeWorktree, type Worktree } from './worktrees';

/**
 * The folder in which a card's author works. Its work is always the difference between a base commit and its files,
 * so it can move to any newer base. No hook and no check ever runs here.
 */
export class CardWorktree implements Worktree {
  private constructor(
    private readonly root: string,
    private readonly id: string,
    readonly folder: string,
    readonly gitDir: string,
    private notes: Notes,
  ) {}

  static async find(root: string, id: string): Promise<CardWorktree | undefined> {
    const found = await findWorktree(root, cardFolder(root, id));
    const notes = found && (await readNotes(found.gitDir));
    return notes && new CardWorktree(root, id, found.folder, found.gitDir, notes);
  }

  /** For the run that holds the card. `setUp` gets a new folder, and the commit that it holds. Without it, the folder lacks its set-up. */
  static async open(
    root: string,
    id: string,
    base: string,
    setUp?: (folder: string, commit: string) => Promise<void>,
  ): Promise<CardWorktree> {
    const folder = cardFolder(root, id);
    const found = await findWorktree(root, folder);
    const notes = found && (await readNotes(found.gitDir));
    if (notes) {
      await moveWorktree(root, found.folder, folder);
      const worktree = new CardWorktree(root, id, folder, found.gitDir, notes);
      await worktree.unlock();
      return worktree;
    }
    if (found) await removeWorktree(root, found.folder);
    const saved = await ensureRefs(root, id, base);
    const gitDir = await addCardWorktree(root, id);
    const worktree = new CardWorktree(root, id, folder, gitDir, { ...NO_NOTES, saved, lacksSetup: !setUp });
    await fillSubmodules(root, folder);
    await setUp?.(folder, saved);
    await worktree.keepPrivate(await worktree.untrackedFiles());
    return worktree;
  }

  base(): Promise<string> {
    return git(this.root, ['rev-parse', baseRef(this.id)]);
  }

  /** For the card's holder, while nothing else of its run is alive: a killed git leaves its locks behind. */
  async unlock(): Promise<void> {
    const locks = [
      'index.lock',
      'HEAD.lock',
      `../../${branchRef(this.id)}.lock`,
      `../../${baseRef(this.id)}.lock`,
    ];
    await Promise.all(locks.map((name) => rm(join(this.gitDir, name), { force: true })));
  }

  /** Runs a command of Junro's own in the folder. What it changes is undone, and what it adds is private. */
  async withoutWork<T>(work: () => Promise<T>): Promise<T> {
    await this.snapshot();
    const before = new Set(await this.untrackedFiles());
    const result = await work();
    await tryGit(this, ['restore', '.']);
    await this.keepPrivate((await this.untrackedFiles()).filter((path) => !before.has(path)));
    return result;
  }

  /** Stages the work and returns its tree. */
  async snapshot(): Promise<string> {
    await this.undoBrokenMove();
    return snapshot(this, this.rules());
  }

  /** The tree of the work while its author is still at it. */
  peek(): Promise<string> {
    return peek(this, this.rules());
  }

  private rules(): Rules {
    const isListed = within([...this.notes.private, ...this.notes.leftBehind]);
    // On an engine such a copy comes in the base, and deleting it is its author's decision.
    const isCopy = (path: string): boolean =>
      path.endsWith(LANDED_COPY) && existsSync(join(this.folder, path));
    const isPrivate = (path: string): boolean => isListed(path) || isCopy(path);
    return { base: baseRef(this.id), isPrivate, keptFolder: this.keptFolder };
  }

  /** A snapshot for the card's holder, once the author has stopped, that allows for what they checked out. */
  async collect(): Promise<string> {
    const tree = await this.snapshot();
    await releaseLanded(this.root, this, this.id);
    await followOlderBase(this, this.id, tree);
    return tree;
  }

  /** Until the next snapshot. */
  async unstage(paths: string[]): Promise<void> {
    await git(this, ['update-index', '--force-remove', '-z', '--stdin'], { input: `${paths.join('\0')}\0` });
  }

  nestedRepositories(): ReturnType<typeof nestedRepositories> {
    return nestedRepositories(this, baseRef(this.id));
  }

  unresolved(tree: string): Promise<string[]> {
    return unresolved(this, this.notes, baseRef(this.id), tree);
  }

  /** The stashes and commits that were made here, and whose changes are not in `tree`. */
  async leftAside(tree: string): Promise<string[]> {
    const { stashes, ...read } = await findLeftAside(this, {
      root: this.root,
      id: this.id,
      base: await this.base(),
      tree,
      notes: this.notes,
    });
    await this.note(read);
    return [...stashes, ...read.leftAside.map((commit) => commit.slice(0, 10))];
  }

  /** The message of the author's own last commit, if they made one. */
  async ownMessage(): Promise<string | undefined> {
    const [head, message] = (await git(this, ['log', '-1', '--format=%H%x00%B']).catch(() => '')).split('\0');
    return head === this.notes.saved || head === (await this.base()) ? this.notes.message : message;
  }

  /** Puts the last snapshot on the card's branch, so that the work outlasts its folder. Returns that commit. */
  async save(tree: string, message: string): Promise<string> {
    const saved = await draftCommit(this.root, tree, baseRef(this.id), message);
    await this.putOn(await this.base(), saved);
    return saved;
  }

  /** The saved work has landed, so only what was written since is still work. */
  async markLanded(saved?: string): Promise<void> {
    if (saved && this.notes.saved === saved) await setBase(this.root, this.id, saved);
  }

  /** Carries the files over to another base. Returns those that conflict. */
  async moveOnto(base: string): Promise<string[]> {
    const from = await this.collect();
    await this.leftAside(from);
    const merged = await applyChange(this.root, await this.base(), from, base);
    await this.checkOut(from, merged, base, base);
    // Outside this folder nothing knows of the conflict, so its markers are not saved on the branch.
    await this.putOn(
      base,
      this.notes.conflicts.length > 0 ? base : await draftCommit(this.root, merged.tree, base),
    );
    await this.note({ moving: undefined });
    await fillSubmodules(this.root, this.folder);
    return merged.conflicts;
  }

  /** The files as a commit on the base, for an author on another machine. Conflicts are in it as they are here. */
  async pack(): Promise<string> {
    const [tree, base] = await Promise.all([this.snapshotWithCopies(), this.base()]);
    return tree === (await treeOf(this.root, base)) ? base : draftCommit(this.root, tree, base);
  }

  /** Makes here the change that such an author made between two commits. What was edited here meanwhile is merged with it. */
  async receive(before: string, after: string): Promise<void> {
    const [from, sent, tree, message] = await Promise.all([
      this.snapshotWithCopies(),
      treeOf(this.root, before),
      treeOf(this.root, after),
      git(this.root, ['log', '-1', '--format=%B', after]),
    ]);
    const merged =
      from === sent ? { tree, conflicts: [] } : await applyChange(this.root, before, after, from);
    await this.checkOut(from, merged, from);
    await this.note({ moving: undefined, message: message.trim() === DRAFT_MESSAGE ? undefined : message });
  }

  /** Whether the set-up has yet to run here for the files as they are. */
  get lacksSetup(): boolean {
    return this.notes.lacksSetup;
  }

  noteLacksSetup(lacksSetup: boolean): Promise<void> {
    return this.note({ lacksSetup });
  }

  get keptFolder(): string {
    return keptFolderOf(this, this.id);
  }

  /** After a snapshot, the files that someone wrote and that no commit can hold, such as ignored ones. */
  async unsavedFiles(): Promise<string[]> {
    return (await unsavedFiles(this, this.notes)).filter((path) => !path.endsWith(LANDED_COPY));
  }

  noteLeftBehind(leftBehind: string[]): Promise<void> {
    return this.note({ leftBehind });
  }

  noteGenerated(entries: string[]): Promise<void> {
    return this.note({ generated: [...new Set([...this.notes.generated, ...entries])] });
  }

  /**
   * Turns the files from the tree `from` into the result of a merge with `other`. Until the caller clears `moving`, a
   * kill undoes that, unless `base` has become the card's base.
   */
  private async checkOut(
    from: string,
    { tree: to, conflicts }: Merged,
    other: string,
    base = '',
  ): Promise<void> {
    // Work that arrives in parts may yet bring a resolved conflict back.
    const earlier = base ? await this.unresolved(from) : this.notes.conflicts;
    const arriving = await pathsBetween(this, from, to);
    // A file that cannot be committed, such as a generated lock file, gives way to one that now is.
    const inTheWay = within(await untrackedEntries(this));
    const unsaved = await this.unsavedFiles();
    for (const path of arriving.filter(inTheWay)) {
      if (unsaved.includes(path)) await keepFile(this.folder, path, this.keptFolder);
      else await rm(join(this.folder, path), { recursive: true, force: true, maxRetries: 5 });
    }
    const conflictedIn = conflicts.length > 0 ? { before: from, after: to } : this.notes.conflictedIn;
    await this.note({
      private: this.notes.private.filter((path) => !arriving.includes(path)),
      conflicts: [...new Set([...earlier, ...conflicts])],
      conflictedIn,
      moving: { from, to, base },
    });
    // Git refuses to overwrite a file that the person has changed since the snapshot.
    await git(this, ['read-tree', '-m', '-u', from, to]);
    if (conflictedIn && conflicts.length > 0) await copyLandedVersions(this, other, conflictedIn, conflicts);
  }

  private async snapshotWithCopies(): Promise<string> {
    const tree = await this.snapshot();
    return (await stageLandedCopies(this, this.notes.conflicts)) ? git(this, ['write-tree']) : tree;
  }

  /** Whatever the author did with git, only the card's own branch may move. */
  private async putOn(base: string, saved: string): Promise<void> {
    await setBase(this.root, this.id, base, saved);
    await git(this, ['symbolic-ref', 'HEAD', branchRef(this.id)]);
    const underWay = [
      'MERGE_HEAD',
      'CHERRY_PICK_HEAD',
      'REVERT_HEAD',
      'rebase-merge',
      'rebase-apply',
      'sequencer',
    ];
    await Promise.all(underWay.map((name) => rm(join(this.gitDir, name), { force: true, recursive: true })));
    await this.note({ saved, message: undefined });
  }

  private async undoBrokenMove(): Promise<void> {
    const { moving } = this.notes;
    if (!moving) return;
    await this.unlock();
    if ((await this.base()) !== moving.base) await undoHalfCheckout(this, moving.from, moving.to);
    await this.note({ moving: undefined });
  }

  private async untrackedFiles(): Promise<string[]> {
    const found = await walk(this.folder, await untrackedEntries(this), false);
    return found.flatMap(({ path, stats, installed }) => (installed || !stats.isDirectory() ? path : []));
  }

  private keepPrivate(paths: string[]): Promise<void> {
    return this.note({ private: [...new Set([...this.notes.private, ...paths])], readyAt: Date.now() + 1 });
  }

  private async note(changes: Partial<Notes>): Promise<void> {
    this.notes = { ...this.notes, ...changes };
    await writeNotes(this.gitDir, this.notes);
  }
}

import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { refuse } from '../core/refusal';
import { baseRef, branchRef, CARD_BRANCH, deleteRefs, ensureRefs, retireRefs, setBase } from './card-refs';
import { conflictedFiles, git, gitList, resolve, tryGit } from './git';
import { LANDED } from './landed';
import {
  addWorktree,
  exists,
  findWorktree,
  listWorktrees,
  moveWorktree,
  removeWorktree,
  type Worktree,
  worktreesFolder,
} from './worktrees';

export const cardFolder = (root: string, id: string): string => join(worktreesFolder(root), `junro-${id}`);

/** In the worktree's git folder. First written after set-up, so a worktree without it is half made and holds no work. */
const NOTES_FILE = 'junro.json';
const Notes = z.object({
  /** Paths that are in the folder but are not work, and are never committed. */
  private: z.array(z.string()),
  /** Files that conflicted in a move, and may still have it marked. */
  conflicts: z.array(z.string()),
});
type Notes = z.infer<typeof Notes>;

/**
 * A card's worktree. Its work is always the difference between a base commit and its files, committed as
 * one commit on that base. So it can move to any newer base, and be undone by one revert.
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
    const notes = found && (await notesOf(found));
    return notes && new CardWorktree(root, id, found.folder, found.gitDir, notes);
  }

  /** For the run that holds the card. A new folder is filled by `furnish`, which returns the paths that it copied. */
  static async open(
    root: string,
    id: string,
    base: string,
    furnish: (folder: string) => Promise<string[]>,
  ): Promise<CardWorktree> {
    const folder = cardFolder(root, id);
    const found = await findWorktree(root, folder);
    const notes = found && (await notesOf(found));
    if (notes) {
      await moveWorktree(root, found.folder, folder);
      const worktree = new CardWorktree(root, id, folder, found.gitDir, notes);
      await worktree.unlock();
      return worktree;
    }
    if (found) await removeWorktree(root, found.folder);
    await ensureRefs(root, id, base);
    // Git may still list a folder that is gone. Only a checkout of the person's is a reason to refuse.
    const force = (await isCheckedOutByPerson(root, id)) ? [] : ['--force', '--force'];
    await addWorktree(root, folder, [...force, CARD_BRANCH + id]);
    const gitDir = await git(folder, ['rev-parse', '--absolute-git-dir']);
    const worktree = new CardWorktree(root, id, folder, gitDir, { private: [], conflicts: [] });
    await worktree.afterSetup(await furnish(folder));
    return worktree;
  }

  base(): Promise<string> {
    return git(this.root, ['rev-parse', baseRef(this.id)]);
  }

  head(): Promise<string> {
    return git(this.root, ['rev-parse', branchRef(this.id)]);
  }

  /** For the card's holder, while nothing else of its run is alive: a killed git leaves its locks behind. */
  unlock(): Promise<void> {
    return this.clear(['index.lock', 'HEAD.lock', `../../${branchRef(this.id)}.lock`]);
  }

  /** Recorded with the worktree, so that reviews and later runs leave these paths out too. */
  keepPrivate(paths: string[]): Promise<void> {
    return this.note({ private: [...new Set([...this.notes.private, ...paths])] });
  }

  /** Nothing that set-up wrote since the last snapshot is work: its edits are undone, and its new files stay private. */
  async afterSetup(copied: string[] = []): Promise<void> {
    await tryGit(this, ['restore', '.']);
    await this.keepPrivate([...copied, ...(await this.untracked('--directory', '--no-empty-directory'))]);
  }

  /** Stages the work and returns its tree. */
  async snapshot(): Promise<string> {
    await git(this, ['add', '--all']);
    const paths = this.notes.private.map((path) => `:(literal)${path}`);
    if (paths.length > 0) {
      const unstage = ['reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul', baseRef(this.id)];
      await git(this, unstage, { input: paths.join('\0') });
    }
    return git(this, ['write-tree']);
  }

  /** Commits the last snapshot, through the repository's hooks. Returns git's complaint, if any. */
  async commit(message: string): Promise<string | undefined> {
    // Whatever the agent did with git, only the card's own branch may move.
    await git(this, ['symbolic-ref', 'HEAD', branchRef(this.id)]);
    await this.clear(['MERGE_HEAD', 'CHERRY_PICK_HEAD']);
    await setBase(this.root, this.id, baseRef(this.id));
    const commit = ['commit', '--quiet', '--allow-empty', '--cleanup=whitespace', '--file=-'];
    const { code, stdout, stderr } = await tryGit(this, commit, { input: message, hooks: true });
    if (code !== 0) return stdout + stderr;
    await this.tidy();
    return undefined;
  }

  /** Drops what hooks and checks wrote after the commit, so that it is never taken for work. */
  async tidy(): Promise<void> {
    await tryGit(this, ['restore', '.']);
    await this.remove((await this.untracked()).filter((path) => !this.isPrivate(path)));
  }

  /** Carries the last snapshot over to a base that differs in `arriving`, uncommitted. Returns the files that conflict. */
  async moveOnto(base: string, arriving: string[]): Promise<string[]> {
    // A private file, such as a generated lock file, gives way to one that is now committed.
    await this.remove(arriving.filter((path) => this.isPrivate(path)));
    const step = await git(this.root, [
      'commit-tree',
      '-p',
      baseRef(this.id),
      '-m',
      LANDED,
      `${base}^{tree}`,
    ]);
    const { code, stderr } = await tryGit(this, ['cherry-pick', '--no-commit', step]);
    const conflicts = await conflictedFiles(this);
    if (code !== 0 && conflicts.length === 0)
      refuse({ kind: 'git-failed', command: 'git cherry-pick', detail: stderr });
    await this.note({
      private: this.notes.private.filter((path) => !arriving.includes(path)),
      conflicts: [...new Set([...(await this.unresolved()), ...conflicts])],
    });
    await setBase(this.root, this.id, base);
    // Staging ends git's own conflict state. The markers stay in the files.
    if (conflicts.length > 0) await this.snapshot();
    return conflicts;
  }

  /** Files in which a conflict is still marked. */
  async unresolved(): Promise<string[]> {
    const files = [];
    for (const file of this.notes.conflicts) {
      const text = await readFile(join(this.folder, file), 'latin1').catch(() => '');
      if (/^(<{7}|>{7}) /m.test(text)) files.push(file);
    }
    return files;
  }

  /** Repositories within this one that differ from the base. Their files are in no commit of ours. */
  async nestedRepositories(): Promise<{ path: string; added: boolean }[]> {
    const raw = await gitList(this, ['diff-index', '--ignore-submodules=none', '-z', baseRef(this.id)]);
    return raw.flatMap((field, index) =>
      index % 2 === 0 && /^:\d+ 160000 /.test(field)
        ? { path: raw[index + 1] ?? '', added: field.endsWith('A') }
        : [],
    );
  }

  /** Until the next snapshot. */
  async unstage(paths: string[]): Promise<void> {
    await git(this, ['update-index', '--force-remove', '-z', '--stdin'], { input: `${paths.join('\0')}\0` });
  }

  private untracked(...flags: string[]): Promise<string[]> {
    return gitList(this, ['ls-files', '--others', '--exclude-standard', ...flags, '-z']);
  }

  private isPrivate(file: string): boolean {
    return this.notes.private.some((path) => `${file}/`.startsWith(path.replace(/\/?$/, '/')));
  }

  private async remove(paths: string[]): Promise<void> {
    for (const path of paths)
      await rm(join(this.folder, path), { recursive: true, force: true, maxRetries: 5 });
  }

  private async note(changes: Partial<Notes>): Promise<void> {
    this.notes = { ...this.notes, ...changes };
    const file = join(this.gitDir, NOTES_FILE);
    await writeFile(`${file}.new`, JSON.stringify(this.notes));
    await rename(`${file}.new`, file);
  }

  private async clear(names: string[]): Promise<void> {
    await Promise.all(names.map((name) => rm(join(this.gitDir, name), { force: true })));
  }
}

async function notesOf({ gitDir }: Worktree): Promise<Notes | undefined> {
  try {
    return Notes.parse(JSON.parse(await readFile(join(gitDir, NOTES_FILE), 'utf8')));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

async function isCheckedOutByPerson(root: string, id: string): Promise<boolean> {
  return (await listWorktrees(root)).some(
    ({ branch, folder }) => branch === CARD_BRANCH + id && basename(folder) !== `junro-${id}`,
  );
}

/** Keeps, under another name, the work of a card that had this id on a board that has since been lost. */
export async function retireCardWorktree(root: string, id: string): Promise<void> {
  if (!(await resolve(root, branchRef(id)))) return;
  const name = `${id}-${Date.now()}`;
  const found = await findWorktree(root, cardFolder(root, id));
  if (found) await moveWorktree(root, found.folder, join(worktreesFolder(root), `old-${name}`));
  await retireRefs(root, id, name);
}

/** Removes a card's worktree and branch, whatever they hold. */
export async function removeCardWorktree(root: string, id: string): Promise<void> {
  const usual = cardFolder(root, id);
  const found = await findWorktree(root, usual);
  if (found) await removeWorktree(root, found.folder);
  else if (!(await exists(usual))) await removeWorktree(root, usual);
  if (!(await isCheckedOutByPerson(root, id))) await deleteRefs(root, id);
}

import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve as resolvePath } from 'node:path';
import * as z from 'zod';
import { refuse } from '../core/refusal';
import { conflictedFiles, git, gitList, resolve, tryGit } from './git';
import { LANDED } from './landed';
import { addWorktree, exists, listWorktrees, removeWorktree, worktreesFolder } from './worktrees';

export const cardFolder = (root: string, id: string): string => join(worktreesFolder(root), `junro-${id}`);
export const CARD_BRANCH = 'junro/card/';
const branchRef = (id: string): string => `refs/heads/${CARD_BRANCH}${id}`;
const baseRef = (id: string): string => `refs/junro/base/${id}`;
/** In the worktree's git folder. Written last, so a worktree without it is half made and holds no work. */
const PRIVATE_PATHS = 'junro-private.json';

/**
 * A card's worktree. Its work is always the difference between a base commit and its files, committed as
 * one commit on that base. So it can move to any newer base, and be undone by one revert.
 */
export class CardWorktree {
  readonly folder: string;

  private constructor(
    private readonly root: string,
    private readonly id: string,
    private readonly gitDir: string,
    /** Paths that are in the folder but are not work, and are never committed. */
    private readonly privatePaths: string[],
  ) {
    this.folder = cardFolder(root, id);
  }

  static async find(root: string, id: string): Promise<CardWorktree | undefined> {
    const folder = cardFolder(root, id);
    const link = await readFile(join(folder, '.git'), 'utf8').catch(() => undefined);
    if (!link) return undefined;
    const gitDir = resolvePath(folder, link.replace('gitdir:', '').trim());
    const paths = await readFile(join(gitDir, PRIVATE_PATHS), 'utf8').catch(() => undefined);
    return paths
      ? new CardWorktree(root, id, gitDir, z.array(z.string()).parse(JSON.parse(paths)))
      : undefined;
  }

  /** Like `find`, for the run that holds the card: it also mends what a move or a killed git left behind. */
  static async reopen(root: string, id: string): Promise<CardWorktree | undefined> {
    if (!(await resolve(root, branchRef(id)))) return undefined;
    const folder = cardFolder(root, id);
    await tryGit(root, ['worktree', 'repair', ...((await exists(folder)) ? [folder] : [])]);
    const old = (await listWorktrees(root)).find((tree) => tree.branch === CARD_BRANCH + id)?.folder;
    if (old && old !== folder && old.endsWith(`junro-${id}`) && (await exists(old))) {
      await rename(join(old, '..'), worktreesFolder(root)).catch(() => undefined);
      await tryGit(root, ['worktree', 'repair', folder]);
    }
    const worktree = await CardWorktree.find(root, id);
    await worktree?.clear(['index.lock', 'HEAD.lock', `../../${branchRef(id)}.lock`]);
    return worktree;
  }

  /** `furnish` fills the new folder and returns its private paths. A branch from before keeps its commits. */
  static async create(
    root: string,
    id: string,
    base: string,
    furnish: (folder: string) => Promise<string[]>,
  ): Promise<CardWorktree> {
    const folder = cardFolder(root, id);
    if ((await listWorktrees(root)).some((tree) => tree.folder === folder))
      await removeWorktree(root, folder);
    // A folder that this repository does not know may hold work from an earlier clone.
    if (await exists(folder)) await rename(folder, `${folder}.${Date.now()}`);
    if (!(await resolve(root, branchRef(id)))) await setBase(root, id, base);
    else if (!(await resolve(root, baseRef(id)))) {
      await git(root, ['update-ref', baseRef(id), await git(root, ['merge-base', branchRef(id), base])]);
    }
    await addWorktree(root, folder, [CARD_BRANCH + id]);
    const gitDir = await git(folder, ['rev-parse', '--absolute-git-dir']);
    const paths = await furnish(folder);
    await writeFile(join(gitDir, PRIVATE_PATHS), JSON.stringify(paths));
    return new CardWorktree(root, id, gitDir, paths);
  }

  base(): Promise<string> {
    return git(this.root, ['rev-parse', baseRef(this.id)]);
  }

  head(): Promise<string> {
    return git(this.root, ['rev-parse', branchRef(this.id)]);
  }

  /** Recorded with the worktree, so that reviews and later runs leave these paths out too. */
  async keepPrivate(paths: string[]): Promise<void> {
    const more = paths.filter((path) => !this.privatePaths.includes(path));
    if (more.length === 0) return;
    this.privatePaths.push(...more);
    await writeFile(join(this.gitDir, PRIVATE_PATHS), JSON.stringify(this.privatePaths));
  }

  /** Stages the work and returns its tree. */
  async snapshot(): Promise<string> {
    await git(this.folder, ['add', '--all']);
    const paths = this.privatePaths.map((path) => `:(literal)${path}`);
    if (paths.length > 0) {
      const unstage = ['reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul', baseRef(this.id)];
      await git(this.folder, unstage, { input: paths.join('\0') });
    }
    return git(this.folder, ['write-tree']);
  }

  /** Commits the last snapshot, through the repository's hooks. Returns git's complaint, if any. */
  async commit(message: string): Promise<string | undefined> {
    // Whatever the agent did with git, only the card's own branch may move.
    await git(this.folder, ['symbolic-ref', 'HEAD', branchRef(this.id)]);
    await this.clear(['MERGE_HEAD', 'CHERRY_PICK_HEAD']);
    await setBase(this.root, this.id, await this.base());
    const commit = ['commit', '--quiet', '--allow-empty', '--cleanup=whitespace', '--file=-'];
    const { code, stdout, stderr } = await tryGit(this.folder, commit, { input: message, hooks: true });
    if (code !== 0) return stdout + stderr;
    await this.tidy();
    return undefined;
  }

  /** Drops what hooks and checks wrote after the commit, so that it is never taken for work. */
  async tidy(): Promise<void> {
    await tryGit(this.folder, ['restore', '.']);
    const untracked = await gitList(this.folder, ['ls-files', '--others', '--exclude-standard', '-z']);
    const isPrivate = (file: string): boolean =>
      this.privatePaths.some((path) => `${file}/`.startsWith(path.replace(/\/?$/, '/')));
    for (const file of untracked.filter((path) => !isPrivate(path))) {
      await rm(join(this.folder, file), { recursive: true, force: true });
    }
  }

  /** Carries the last snapshot over to another base, uncommitted. Returns the files that conflict. */
  async moveOnto(base: string): Promise<string[]> {
    const from = await this.base();
    if (from === base) return [];
    const step = await git(this.root, ['commit-tree', '-p', from, '-m', LANDED, `${base}^{tree}`]);
    const { code, stderr } = await tryGit(this.folder, ['cherry-pick', '--no-commit', step]);
    const conflicts = await conflictedFiles(this.folder);
    if (code !== 0 && conflicts.length === 0)
      refuse({ kind: 'git-failed', command: 'git cherry-pick', detail: stderr });
    await setBase(this.root, this.id, base);
    await this.snapshot();
    return conflicts;
  }

  /** Files in which a conflict from `moveOnto` is still marked. */
  async unresolved(tree: string): Promise<string[]> {
    const markers = `-G^(<{7} (HEAD|ours)$|>{7} [0-9a-f]+.*${LANDED})`;
    return gitList(this.root, ['diff-tree', '-r', '--name-only', '-z', markers, baseRef(this.id), tree]);
  }

  private async clear(names: string[]): Promise<void> {
    await Promise.all(names.map((name) => rm(join(this.gitDir, name), { force: true })));
  }
}

async function setBase(root: string, id: string, base: string): Promise<void> {
  const input = `update ${branchRef(id)} ${base}\nupdate ${baseRef(id)} ${base}\n`;
  await git(root, ['update-ref', '--stdin'], { input });
}

/** Removes a card's worktree and branch, whatever they hold. */
export async function removeCardWorktree(root: string, id: string): Promise<void> {
  const folder = cardFolder(root, id);
  const trees = await listWorktrees(root);
  if (trees.some((tree) => tree.folder === folder)) await removeWorktree(root, folder);
  if (trees.some((tree) => tree.branch === CARD_BRANCH + id && tree.folder !== folder)) return;
  await git(root, ['update-ref', '--stdin'], { input: `delete ${branchRef(id)}\ndelete ${baseRef(id)}\n` });
}

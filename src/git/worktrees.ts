import { randomUUID } from 'node:crypto';
import { cp, mkdir, readdir, readFile, realpath, rmdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { refuse } from '../core/refusal';
import { renameWhenFree } from '../process/busy-files';
import { git, gitList, tryGit } from './git';
import { removeFolder } from './remove-folder';
import { worktreesFolder } from './worktrees-folder';

export const exists = (path: string): Promise<boolean> => stat(path).then(Boolean, () => false);

/** Git and Node spell one path differently: slashes, letter case, short names, links such as /var. */
async function isSameFolder(one: string, other: string): Promise<boolean> {
  const [a, b] = await Promise.all([one, other].map((path) => realpath(path).catch(() => undefined)));
  return a !== undefined && a.normalize() === b?.normalize();
}

/** Every checkout of the repository, with its branch unless it is detached. */
export async function listWorktrees(root: string): Promise<{ folder: string; branch?: string }[]> {
  const blocks = (await git(root, ['worktree', 'list', '--porcelain'])).split('\n\n').filter(Boolean);
  return blocks.map((block) => ({
    folder: resolve(/^worktree (.*)/.exec(block)?.[1] ?? ''),
    branch: /^branch refs\/heads\/(.*)/m.exec(block)?.[1],
  }));
}

export interface Worktree {
  folder: string;
  gitDir: string;
}

/**
 * Finds a worktree by the name of its usual folder, and mends its links. It may be elsewhere: the repository
 * was moved, or the card ran from another checkout. A copied repository lists worktrees that are not its own.
 */
export async function findWorktree(root: string, usual: string): Promise<Worktree | undefined> {
  const listed = (await listWorktrees(root))
    .map(({ folder }) => folder)
    .filter((folder) => basename(folder) === basename(usual));
  if (listed.length === 0) return undefined;
  const common = resolve(root, await git(root, ['rev-parse', '--git-common-dir']));
  for (const folder of [...listed, usual]) {
    if (!(await exists(folder))) continue;
    if (!(await gitDirOf(folder))) await tryGit(root, ['worktree', 'repair', folder]);
    const gitDir = await gitDirOf(folder);
    if (!gitDir || !(await isSameFolder(dirname(dirname(gitDir)), common))) continue;
    if (!listed.includes(folder)) await tryGit(root, ['worktree', 'repair', folder]);
    return { folder, gitDir };
  }
  return undefined;
}

export async function gitDirOf(folder: string): Promise<string | undefined> {
  const link = await readFile(join(folder, '.git'), 'utf8').catch(() => '');
  const gitDir = link && resolve(folder, link.replace('gitdir:', '').trim());
  return gitDir && (await exists(gitDir)) ? gitDir : undefined;
}

/** `git worktree move` would refuse one with submodules. */
export async function moveWorktree(root: string, from: string, to: string): Promise<void> {
  if (await isSameFolder(from, to)) return;
  await setAside(to);
  await mkdir(dirname(to), { recursive: true });
  await renameWhenFree(from, to).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EXDEV') throw error;
    // To another disk it is copied. Git goes on naming the original until the copy is whole.
    return cp(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  });
  await git(root, ['worktree', 'repair', to]);
  await removeFolder(from);
  await rmdir(dirname(from)).catch(() => undefined);
}

/** A folder that this repository does not know may hold work from an earlier clone. */
async function setAside(folder: string): Promise<void> {
  if (await exists(folder)) await renameWhenFree(folder, `${folder}.${Date.now()}`);
}

export async function addWorktree(root: string, folder: string, args: string[]): Promise<void> {
  await setAside(folder);
  // Git writes one file at a time unless it is told otherwise. 0 means a process for each core.
  const workers = (await tryGit(root, ['config', 'checkout.workers'])).stdout.trim() || '0';
  const add = ['-c', `checkout.workers=${workers}`, 'worktree', 'add', '--quiet', folder, ...args];
  // Another run may remove the empty parent folder just as this one needs it.
  if ((await tryGit(root, add)).code === 0) return;
  // A git that was killed leaves a part of the folder.
  await removeWorktree(root, folder);
  const { code, stderr } = await tryGit(root, add);
  if (code === 0) return;
  await removeWorktree(root, folder);
  refuse({ kind: 'no-worktree', folder, detail: stderr.trim() });
}

/**
 * For Junro's own worktrees only, once the caller knows that nothing in them is wanted. The folder becomes a
 * scratch folder in one step, so that neither a kill nor a file that Windows holds open leaves half a worktree.
 */
export async function removeWorktree(root: string, folder: string): Promise<void> {
  const doomed = join(dirname(folder), scratchName());
  await renameWhenFree(folder, doomed).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  await tryGit(root, ['worktree', 'remove', '--force', '--force', folder]);
  await removeFolder(doomed);
  await rmdir(dirname(folder)).catch(() => undefined);
}

/** It holds our pid, so that a folder left by a killed process can be told. */
const scratchName = (): string => `junro-scratch-${process.pid}-${randomUUID().slice(0, 8)}`;

export async function listScratch(root: string): Promise<{ folder: string; owner: number }[]> {
  return (await readdir(worktreesFolder(root)).catch(() => [])).flatMap((name) => {
    const owner = Number(/^junro-scratch-(\d+)-\w+$/.exec(name)?.[1]);
    return owner ? { folder: join(worktreesFolder(root), name), owner } : [];
  });
}

/** Lends a throw-away worktree. */
export async function inScratch<T>(
  root: string,
  commit: string,
  work: (folder: string) => Promise<T>,
  flags: string[] = [],
): Promise<T> {
  const folder = join(worktreesFolder(root), scratchName());
  try {
    await addWorktree(root, folder, [...flags, '--detach', commit]);
    return await work(folder);
  } finally {
    // The result stands even if the folder has to wait for a later sweep.
    await removeWorktree(root, folder).catch(() => undefined);
  }
}

/** The ignored files that `.worktreeinclude` lists, such as `.env`. */
export async function includedFiles(root: string): Promise<string[]> {
  const list = join(root, '.worktreeinclude');
  if (!(await exists(list))) return [];
  const listed = await gitList(root, ['ls-files', '--others', '--ignored', `--exclude-from=${list}`, '-z']);
  const { stdout } = await tryGit(root, ['check-ignore', '--stdin', '-z'], { input: listed.join('\0') });
  return stdout.split('\0').filter((file) => file && !file.endsWith('/'));
}

/** A file that the folder has already stays as it is. */
export async function copyIncluded(root: string, folder: string, files: string[]): Promise<void> {
  for (const file of files) {
    // Links are followed, or an agent would write through one into the person's own file.
    if (await exists(join(root, file)))
      await cp(join(root, file), join(folder, file), { recursive: true, dereference: true, force: false });
  }
}

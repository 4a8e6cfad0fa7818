import { randomUUID } from 'node:crypto';
import { copyFile, mkdir, rm, rmdir, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { git, gitList, tryGit } from './git';

export const worktreesFolder = (root: string): string => `${root}.worktrees`;
export const exists = (path: string): Promise<boolean> => stat(path).then(Boolean, () => false);

/** Every checkout of the repository, with its branch unless it is detached. */
export async function listWorktrees(root: string): Promise<{ folder: string; branch?: string }[]> {
  const blocks = (await git(root, ['worktree', 'list', '--porcelain'])).split('\n\n').filter(Boolean);
  return blocks.map((block) => ({
    folder: resolve(/^worktree (.*)/.exec(block)?.[1] ?? ''),
    branch: /^branch refs\/heads\/(.*)/m.exec(block)?.[1],
  }));
}

/** For Junro's own worktrees only, once the caller knows that nothing in them is wanted. */
export async function removeWorktree(root: string, folder: string): Promise<void> {
  const remove = ['worktree', 'remove', '--force', '--force', folder];
  if ((await tryGit(root, remove)).code !== 0) {
    // Git will not remove a half-made worktree, but it does forget one whose folder is gone.
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    await tryGit(root, remove);
  }
  await rmdir(worktreesFolder(root)).catch(() => undefined);
}

export async function addWorktree(root: string, folder: string, args: string[]): Promise<void> {
  const add = ['worktree', 'add', '--quiet', folder, ...args];
  // Another run may remove the empty parent folder just as this one needs it.
  if ((await tryGit(root, add)).code !== 0) await git(root, add);
}

/** Lends a throw-away worktree. Its name holds our pid, so that one left by a killed process can be told. */
export async function inScratch<T>(
  root: string,
  commit: string,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = join(worktreesFolder(root), `junro-scratch-${process.pid}-${randomUUID().slice(0, 8)}`);
  await addWorktree(root, folder, ['--detach', commit]);
  try {
    return await work(folder);
  } finally {
    await removeWorktree(root, folder);
  }
}

export const scratchOwner = (folder: string): number | undefined =>
  Number(/junro-scratch-(\d+)-\w+$/.exec(folder)?.[1]) || undefined;

/** Copies the ignored files that `.worktreeinclude` lists, such as `.env`, and returns their paths. */
export async function copyIncluded(root: string, folder: string): Promise<string[]> {
  const list = join(root, '.worktreeinclude');
  if (!(await exists(list))) return [];
  const listed = await gitList(root, ['ls-files', '--others', '--ignored', `--exclude-from=${list}`, '-z']);
  const { stdout } = await tryGit(root, ['check-ignore', '--stdin', '-z'], { input: listed.join('\0') });
  const files = stdout.split('\0').filter((file) => file && !file.endsWith('/'));
  for (const file of files) {
    await mkdir(dirname(join(folder, file)), { recursive: true });
    await copyFile(join(root, file), join(folder, file));
  }
  return files;
}

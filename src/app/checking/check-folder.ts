import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { tryGit } from '../../git/git';
import { fillSubmodules } from '../../git/submodules';
import { addWorktree, gitDirOf, removeWorktree } from '../../git/worktrees';
import { worktreesFolder } from '../../git/worktrees-folder';
import { tryLock } from '../../process/lock';
import { readIfPresent } from '../../store/read';
import type { Project } from '../project';
import { type CommandContext, lockFolder } from './commands';
import { KEPT_MS } from './saved-setups';
import { setUp, type SetupFailure } from './setup';

// Hooks and checks run in worktrees of their own, where nobody else writes. They are reused while runs go on.

const nameOf = (number: number): string => `junro-check-${number}`;
const markOf = (project: Project, name: string): string => `${lockFolder(project, name)}.whole`;

/** Git's index has this size at about 10,000 files, which take about a second to check out and remove. */
const LARGE_INDEX_BYTES = 1e6;

/** Runs `work` in a folder that holds only `commit` and its set-up's output. `failure` is set if the set-up failed. */
export async function inCheckFolder<T>(
  context: CommandContext,
  commit: string,
  work: (folder: string, failure?: SetupFailure) => Promise<T>,
): Promise<T> {
  const { project } = context;
  for (let number = 1; ; number++) {
    const release = await tryLock(lockFolder(project, nameOf(number)));
    if (!release) continue;
    try {
      const folder = join(worktreesFolder(project.root), nameOf(number));
      // The mark is removed while the folder is in use, so a folder left by a killed process is never reused.
      const mark = markOf(project, nameOf(number));
      const reusable = (await readIfPresent(mark)) === `${folder} ${await gitDirOf(folder)}`;
      await rm(mark, { force: true });
      await checkOut(project.root, folder, commit, reusable);
      const result = await work(folder, await setUp(context, folder, commit, true));
      await writeFile(mark, `${folder} ${await gitDirOf(folder)}`);
      return result;
    } finally {
      await release();
    }
  }
}

async function checkOut(root: string, folder: string, commit: string, reusable: boolean): Promise<void> {
  const reused =
    reusable &&
    (await gitDirOf(folder)) &&
    (await tryGit(folder, ['checkout', '--quiet', '--force', '--detach', commit])).code === 0;
  if (!reused) {
    await removeWorktree(root, folder);
    await addWorktree(root, folder, ['--force', '--force', '--detach', commit]);
  }
  await fillSubmodules(root, folder, true);
}

/** A large repository keeps one check folder for a day, so that a card that is sent alone pays for one checkout and not two. */
async function isWorthKeeping(project: Project, name: string): Promise<boolean> {
  const gitDir = name === nameOf(1) && (await gitDirOf(join(worktreesFolder(project.root), name)));
  if (!gitDir) return false;
  return Promise.all([stat(join(gitDir, 'index')), stat(markOf(project, name))]).then(
    ([index, mark]) => index.size >= LARGE_INDEX_BYTES && Math.abs(Date.now() - mark.mtimeMs) < KEPT_MS,
    () => false,
  );
}

/** Removes the check folders that are not in use. With `all`, even one that is worth keeping. */
export async function removeCheckFolders(project: Project, all = false): Promise<void> {
  const parent = worktreesFolder(project.root);
  for (const name of (await readdir(parent).catch(() => [])).filter((each) =>
    /^junro-check-\d+$/.test(each),
  )) {
    const release = await tryLock(lockFolder(project, name));
    if (!release) continue;
    try {
      if (all || !(await isWorthKeeping(project, name)))
        await removeWorktree(project.root, join(parent, name));
    } finally {
      await release();
    }
  }
}

import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { tryGit } from '../../git/git';
import { fillSubmodules } from '../../git/submodules';
import { addWorktree, gitDirOf, removeWorktree, worktreesFolder } from '../../git/worktrees';
import { tryLock } from '../../process/lock';
import { readIfPresent } from '../../store/read';
import type { Project } from '../project';
import { type CommandContext, lockFolder } from './commands';
import { setUp, type SetupFailure } from './setup';

// Hooks and checks run in worktrees of their own, where nobody else writes. They are reused while runs go on.

const nameOf = (number: number): string => `junro-check-${number}`;

/** Runs `work` in a folder that holds only `commit` and its set-up's output. `failure` is set if the set-up failed. */
export async function inCheckFolder<T>(
  context: CommandContext,
  commit: string,
  work: (folder: string, failure?: SetupFailure) => Promise<T>,
): Promise<T> {
  const { project } = context;
  for (let number = 1; ; number++) {
    const lock = lockFolder(project, nameOf(number));
    const release = await tryLock(lock);
    if (!release) continue;
    try {
      const folder = join(worktreesFolder(project.root), nameOf(number));
      // The mark is removed while the folder is in use, so a folder left by a killed process is never reused.
      const mark = `${lock}.whole`;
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

/** Removes the check folders that are not in use. */
export async function removeCheckFolders(project: Project): Promise<void> {
  const parent = worktreesFolder(project.root);
  for (const name of (await readdir(parent).catch(() => [])).filter((each) =>
    /^junro-check-\d+$/.test(each),
  )) {
    const release = await tryLock(lockFolder(project, name));
    if (release) await removeWorktree(project.root, join(parent, name)).finally(release);
  }
}

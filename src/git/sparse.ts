import { FROM_STDIN, git, gitList, pathspecs, tryGit } from './git';

/**
 * A worktree is as sparse as the person's checkout. Work that is not in their branch yet is checked out all the same,
 * or the checks and the next cards would not see it.
 */
export async function revealWork(root: string, folder: string): Promise<void> {
  if ((await tryGit(folder, ['config', '--type=bool', 'core.sparseCheckout'])).stdout.trim() !== 'true')
    return;
  const theirs = await git(root, ['rev-parse', 'HEAD']);
  const paths = await gitList(folder, [
    'diff-tree',
    '-r',
    '--name-only',
    '--diff-filter=d',
    '-z',
    theirs,
    'HEAD',
  ]);
  if (paths.length > 0)
    await git(
      folder,
      ['checkout', '--quiet', '--ignore-skip-worktree-bits', ...FROM_STDIN, 'HEAD'],
      pathspecs(paths),
    );
}

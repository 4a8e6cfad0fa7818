import { refuse } from '../core/refusal';
import { git, gitList, resolve, tryGit } from './git';

// The person's own checkout, which this file only reads. fast-forward.ts is the only code that changes it.

/** Undefined on a detached HEAD, which is also how a rebase in progress looks. */
export async function currentBranch(root: string): Promise<string | undefined> {
  const { code, stdout } = await tryGit(root, ['symbolic-ref', '--quiet', 'HEAD']);
  return code === 0 ? stdout.trim().replace('refs/heads/', '') : undefined;
}

export interface Branch {
  branch: string;
  tip: string;
  current: boolean;
}

export async function listBranches(root: string): Promise<Branch[]> {
  const listing = await git(root, [
    'for-each-ref',
    '--format=%(objectname) %(refname:lstrip=2) %(HEAD)',
    'refs/heads',
  ]);
  return listing.split('\n').flatMap((line) => {
    const [tip = '', branch, mark] = line.split(' ');
    return branch ? { branch, tip, current: mark === '*' } : [];
  });
}

export async function requireCommittable(root: string): Promise<void> {
  const [head, author, committer] = await Promise.all([
    resolve(root, 'HEAD'),
    tryGit(root, ['var', 'GIT_AUTHOR_IDENT']),
    tryGit(root, ['var', 'GIT_COMMITTER_IDENT']),
  ]);
  // Git says why when it is the repository itself that it cannot use, as under `safe.directory`.
  if (!head) await git(root, ['rev-parse', '--git-dir']);
  if (!head) refuse({ kind: 'no-commit' });
  if (author.code !== 0 || committer.code !== 0) refuse({ kind: 'no-git-identity' });
}

/** Changed and untracked files. */
export async function uncommittedFiles(folder: string): Promise<{ path: string; untracked: boolean }[]> {
  const entries = await gitList(folder, [
    'status',
    '--porcelain',
    '--no-renames',
    '--untracked-files=all',
    '-z',
  ]);
  return entries.map((entry) => ({ path: entry.slice(3), untracked: entry.startsWith('?') }));
}

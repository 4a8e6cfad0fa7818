import { refuse } from '../core/refusal';
import { git, gitList, resolve, tryGit } from './git';

// The person's own checkout. `fastForward` is the only code in Junro that changes it.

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
  if (!head) refuse({ kind: 'no-commit' });
  if (author.code !== 0 || committer.code !== 0) refuse({ kind: 'no-git-identity' });
}

/** Changed and untracked paths. */
export async function uncommittedFiles(folder: string): Promise<string[]> {
  const entries = await gitList(folder, [
    'status',
    '--porcelain',
    '--no-renames',
    '--untracked-files=normal',
    '-z',
  ]);
  return entries.map((entry) => entry.slice(3));
}

/** Without these flags, git can leave conflict markers and exit 0, or overwrite ignored files. */
export async function fastForward(root: string, commit: string): Promise<void> {
  const flags = ['--ff-only', '--no-autostash', '--no-overwrite-ignore', '--no-squash'];
  const { code, stderr } = await tryGit(root, ['merge', ...flags, commit], { hooks: true });
  if (code === 0) return;
  // Git's own advice is to stash, which is not Junro's.
  refuse({
    kind: 'checkout-in-the-way',
    detail: stderr.replace(/^(Please |Aborting|hint: ).*\n?/gm, '').trim(),
  });
}

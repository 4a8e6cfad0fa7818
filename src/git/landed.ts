import { refuse } from '../core/refusal';
import { git, isAncestor, resolve, tryGit } from './git';
import { listWorktrees } from './worktrees';

export const LANDED = 'junro/landed';
const REF = `refs/heads/${LANDED}`;

export const landedCommit = (root: string): Promise<string | undefined> => resolve(root, REF);

export async function hasLanded(root: string, commit: string): Promise<boolean> {
  return isAncestor(root, commit, REF);
}

/** Moving a branch under a checkout would make its files look like the person's own uncommitted undoing. */
export async function requireLandedFree(root: string): Promise<void> {
  const checkout = (await listWorktrees(root)).find(({ branch }) => branch === LANDED);
  if (checkout) refuse({ kind: 'landed-checked-out', folder: checkout.folder });
}

/** Compare-and-swap: false when the branch is no longer at `from`. */
export async function moveLanded(root: string, from: string | undefined, to: string): Promise<boolean> {
  if (from === to) return true;
  await requireLandedFree(root);
  const { code, stderr } = await tryGit(root, [
    'update-ref',
    '--create-reflog',
    '-m',
    'junro',
    REF,
    to,
    from ?? '',
  ]);
  if (code === 0) return true;
  if ((await landedCommit(root)) !== from) return false;
  return refuse({ kind: 'git-failed', command: 'git update-ref', detail: stderr.trim() });
}

/** Keeps a tip of `junro/landed` that is about to be left, under a branch of its own. Returns its name. */
export async function setAsideLanded(root: string, commit: string): Promise<string> {
  const branch = `junro/old/landed-${commit.slice(0, 10)}`;
  await git(root, ['update-ref', `refs/heads/${branch}`, commit]);
  return branch;
}

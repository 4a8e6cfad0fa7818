import { refuse } from '../core/refusal';
import { conflictedFiles, git, isAncestor, resolve, tryGit } from './git';
import { inScratch, listWorktrees } from './worktrees';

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

/** A commit that holds both the person's branch and landed work. It is made away from their checkout. */
export async function mergeWithLanded(
  root: string,
  branch: string,
  tip: string,
  landed: string,
): Promise<string> {
  if (await isAncestor(root, tip, landed)) return landed;
  const merge = ['merge', '--no-ff', '--no-edit', '-m', `Merge ${LANDED} into ${branch}`, landed];
  return commitInScratch(root, tip, merge, (files) => refuse({ kind: 'branch-conflict', branch, files }));
}

export function revertOnLanded(root: string, landed: string, commit: string, id: string): Promise<string> {
  const revert = ['revert', '--no-edit', commit];
  return commitInScratch(root, landed, revert, (files) => refuse({ kind: 'revert-conflict', id, files }));
}

function commitInScratch(
  root: string,
  start: string,
  command: string[],
  onConflict: (files: string[]) => never,
): Promise<string> {
  return inScratch(root, start, async (folder) => {
    const { code, stdout, stderr } = await tryGit(folder, command);
    if (code === 0) return git(folder, ['rev-parse', 'HEAD']);
    const files = await conflictedFiles(folder);
    if (files.length > 0) onConflict(files);
    return refuse({ kind: 'git-failed', command: `git ${command[0]}`, detail: (stderr || stdout).trim() });
  });
}

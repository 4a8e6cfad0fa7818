import { git, resolve } from './git';

// A card has a branch, and a hidden ref for the commit that its work is based on.

export const CARD_BRANCH = 'junro/card/';
export const branchRef = (id: string): string => `refs/heads/${CARD_BRANCH}${id}`;
export const baseRef = (id: string): string => `refs/junro/base/${id}`;
/** Keeps a commit that was made in the card's worktree and is on no branch. */
export const keptRef = (id: string, commit: string): string => `refs/junro/kept/${id}/${commit.slice(0, 10)}`;

export async function cardsWithBranches(root: string): Promise<string[]> {
  const names = await git(root, ['for-each-ref', '--format=%(refname:lstrip=4)', branchRef('')]);
  return names.split('\n').filter(Boolean);
}

/** Moves both refs in one step, and leaves the files as they are. */
export async function setBase(root: string, id: string, base: string, work = base): Promise<void> {
  const input = `update ${branchRef(id)} ${work}\nupdate ${baseRef(id)} ${base}\n`;
  await git(root, ['update-ref', '--stdin'], { input });
}

/** A branch from before keeps its commits. Returns its tip. */
export async function ensureRefs(root: string, id: string, base: string): Promise<string> {
  const tip = await resolve(root, branchRef(id));
  if (!tip) await setBase(root, id, base);
  else if (!(await resolve(root, baseRef(id))))
    await git(root, ['update-ref', baseRef(id), await git(root, ['merge-base', branchRef(id), base])]);
  return tip ?? base;
}

export async function deleteRefs(root: string, id: string): Promise<void> {
  await git(root, ['update-ref', '--stdin'], { input: `delete ${branchRef(id)}\ndelete ${baseRef(id)}\n` });
}

/** Frees the card's names. Its branch, and any checkout of it, go on under `junro/old/`. */
export async function retireRefs(root: string, id: string, name: string): Promise<void> {
  await git(root, ['branch', '--move', CARD_BRANCH + id, `junro/old/${name}`]);
  await git(root, ['update-ref', '-d', baseRef(id)]);
}

import { basename, join } from 'node:path';
import { branchRef, CARD_BRANCH, deleteRefs, retireRefs } from './card-refs';
import { git, resolve } from './git';
import { addWorktree, exists, findWorktree, listWorktrees, moveWorktree, removeWorktree } from './worktrees';
import { worktreesFolder } from './worktrees-folder';

// Where a card's worktree is, and how it comes and goes. `CardWorktree` has the work in it.

export const cardFolder = (root: string, id: string): string => join(worktreesFolder(root), `junro-${id}`);

/** Checks out the card's branch in its folder. Returns the worktree's git folder. */
export async function addCardWorktree(root: string, id: string): Promise<string> {
  const folder = cardFolder(root, id);
  // Git may still list a folder that is gone. Only a checkout of the person's is a reason to refuse.
  const force = (await isCheckedOutByPerson(root, id)) ? [] : ['--force', '--force'];
  await addWorktree(root, folder, [...force, CARD_BRANCH + id]);
  return git(folder, ['rev-parse', '--absolute-git-dir']);
}

async function isCheckedOutByPerson(root: string, id: string): Promise<boolean> {
  return (await listWorktrees(root)).some(
    ({ branch, folder }) => branch === CARD_BRANCH + id && basename(folder) !== `junro-${id}`,
  );
}

/** Keeps, under another name, the work of a card that had this id on a board that has since been lost. */
export async function retireCardWorktree(root: string, id: string): Promise<void> {
  if (!(await resolve(root, branchRef(id)))) return;
  const name = `${id}-${Date.now()}`;
  const found = await findWorktree(root, cardFolder(root, id));
  if (found) await moveWorktree(root, found.folder, join(worktreesFolder(root), `old-${name}`));
  await retireRefs(root, id, name);
}

/** Removes a card's worktree and branch, whatever they hold. */
export async function removeCardWorktree(root: string, id: string): Promise<void> {
  const usual = cardFolder(root, id);
  const found = await findWorktree(root, usual);
  if (found) await removeWorktree(root, found.folder);
  else if (!(await exists(usual))) await removeWorktree(root, usual);
  if (!(await isCheckedOutByPerson(root, id))) await deleteRefs(root, id);
}

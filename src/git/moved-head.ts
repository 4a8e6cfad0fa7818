import { baseRef, branchRef } from './card-refs';
import { pathsBetween } from './diff';
import { git, tryGit } from './git';
import { LANDED } from './landed';
import { type ReflogEntry, reflogOf } from './reflog';
import type { Worktree } from './worktrees';

// An author may check out anything. That must neither land their work unchecked nor undo anyone else's.

/** Takes back what the author did to `junro/landed` in this worktree. The files stay as they are. */
export async function releaseLanded(root: string, worktree: Worktree, id: string): Promise<void> {
  const own = await reflogOf(worktree, 'HEAD');
  if (!own.some(({ what }) => what.endsWith(` to ${LANDED}`))) return;
  const ref = `refs/heads/${LANDED}`;
  if ((await tryGit(worktree, ['symbolic-ref', 'HEAD'])).stdout.trim() === ref) {
    await git(root, ['update-ref', branchRef(id), ref]);
    await git(worktree, ['symbolic-ref', 'HEAD', branchRef(id)]);
  }
  const moves = await reflogOf(root, ref);
  const isOwn = (move: ReflogEntry): boolean =>
    own.some(({ commit, what }) => commit === move.commit && what === move.what);
  const [newest, before] = [moves[0], moves.find((move) => !isOwn(move))];
  if (newest && before && newest !== before)
    await git(root, ['update-ref', '-m', 'junro', ref, before.commit, newest.commit]);
}

/**
 * An author who starts again from an older commit, such as the person's branch, lacks the work that has landed since.
 * That is not their undoing of it, so the older commit becomes the card's base. `tree` is the files as they are.
 */
export async function followOlderBase(worktree: Worktree, id: string, tree: string): Promise<void> {
  const base = await git(worktree, ['rev-parse', baseRef(id)]);
  const fork = (await tryGit(worktree, ['merge-base', 'HEAD', base])).stdout.trim();
  if (!fork || fork === base) return;
  const [moves, newer, changed] = await Promise.all([
    reflogOf(worktree, 'HEAD'),
    pathsBetween(worktree, fork, base),
    pathsBetween(worktree, fork, tree).then((paths) => new Set(paths)),
  ]);
  // After an amendment or a soft reset, HEAD lacks the base, but the files were still written on it.
  const isAmended = moves.some(
    ({ what }, index) => what.startsWith('commit (amend)') && moves[index + 1]?.commit === base,
  );
  if (!isAmended && newer.some((path) => !changed.has(path)))
    await git(worktree, ['update-ref', baseRef(id), fork]);
}

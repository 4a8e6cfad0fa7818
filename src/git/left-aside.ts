import { branchRef, CARD_BRANCH, keptRef } from './card-refs';
import { pathsBetween } from './diff';
import { git, isAncestor, resolve, tryGit } from './git';
import { applyChange } from './merge';
import { type ReflogEntry, reflogOf } from './reflog';
import type { Notes } from './worktree-notes';
import type { Worktree } from './worktrees';

// Work can be in a worktree's history and not in its files: in a stash, or in commits that HEAD has moved away from.

interface Situation {
  root: string;
  id: string;
  base: string;
  /** The files as they are. */
  tree: string;
  notes: Notes;
}

export interface LeftAside extends Pick<Notes, 'reflogRead' | 'leftAside'> {
  /** As git names them, such as `stash@{0}`. */
  stashes: string[];
}

/** Also gives a ref to each commit that was made here and that HEAD has left, since the reflog goes with the worktree. */
export async function findLeftAside(worktree: Worktree, situation: Situation): Promise<LeftAside> {
  const { id, base, notes } = situation;
  const [reflog, tip] = await Promise.all([reflogOf(worktree, 'HEAD'), resolve(worktree, branchRef(id))]);
  const entries = reflog.toReversed();
  const unread = entries
    .map((entry, index) => ({ ...entry, next: entries[index + 1]?.what ?? '' }))
    .slice(notes.reflogRead);
  const made = unread.filter(({ what }) => /^(commit|cherry-pick|am)\b/.test(what));
  const leftAside = new Set(notes.leftAside);
  // A rebase that stopped halfway has left the branch's own commits.
  const unfinished = tip && tip !== base && tip !== notes.saved && /^rebase/.test(entries.at(-1)?.what ?? '');
  for (const { commit, next } of [...made, ...(unfinished ? [{ commit: tip, next: 'checkout' }] : [])]) {
    if (await isAncestor(worktree, commit, 'HEAD')) continue;
    await git(worktree, ['update-ref', keptRef(id, commit), commit]);
    // A reset or an amendment is meant to drop something. Checking out something else is not.
    if (next.startsWith('checkout')) leftAside.add(commit);
  }

  const stashes = await stashesMadeHere(worktree, id, entries);
  const missing = [];
  for (const commit of leftAside) if (await isMissing(worktree, situation, commit)) missing.push(commit);
  // Unlike a commit, a stash can be dropped by its author, so any that is still there counts.
  return { reflogRead: entries.length, leftAside: missing, stashes };
}

/** Whether the files lack some of a commit's changes. Lines that the author has since written anew do not count. */
async function isMissing(
  worktree: Worktree,
  { root, base, tree }: Situation,
  commit: string,
): Promise<boolean> {
  if (await isAncestor(worktree, commit, 'HEAD')) return false;
  const fork = (await tryGit(worktree, ['merge-base', base, commit])).stdout.trim() || base;
  const { tree: joined, conflicts } = await applyChange(root, fork, commit, tree);
  const rewritten = new Set(await pathsBetween(worktree, base, tree));
  const lacking = await pathsBetween(worktree, tree, joined);
  return lacking.some((path) => !conflicts.includes(path) || !rewritten.has(path));
}

/** All worktrees share one list of stashes. `entries` is this one's reflog, oldest first. */
async function stashesMadeHere(worktree: Worktree, id: string, entries: ReflogEntry[]): Promise<string[]> {
  const branches = [
    CARD_BRANCH + id,
    ...entries.flatMap(({ what }) => /^checkout: .* to (\S+)$/.exec(what)?.[1] ?? []),
  ];
  const names = [];
  for (const [index, { commit, at, what }] of (await reflogOf(worktree, 'refs/stash')).entries()) {
    if (at < (entries[0]?.at ?? 0)) continue;
    const branch = /^(?:WIP on|On) ([^:]+):/.exec(what)?.[1] ?? '';
    // With no branch to go by, a stash is known by the commit that was checked out when it was made.
    const parent = branch === '(no branch)' && branches.length > 1 && (await resolve(worktree, `${commit}^`));
    if (branches.includes(branch) || entries.some((entry) => entry.commit === parent))
      names.push(`stash@{${index}}`);
  }
  return names;
}

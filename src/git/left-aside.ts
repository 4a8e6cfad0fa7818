import { branchRef, CARD_BRANCH, keptRef } from './card-refs';
import { pathsBetween } from './diff';
import { git, gitList, isAncestor, resolve, tryGit } from './git';
import type { Notes } from './worktree-notes';
import type { Worktree } from './worktrees';

// Work can be in a worktree's history and not in its files: in a stash, or in commits that HEAD has moved away from.

interface Situation {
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
  const { id, base, tree, notes } = situation;
  const [reflog, stashList, tip] = await Promise.all([
    logOf(worktree, 'HEAD'),
    logOf(worktree, 'refs/stash'),
    resolve(worktree, branchRef(id)),
  ]);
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

  const branches = [
    CARD_BRANCH + id,
    ...entries.flatMap(({ what }) => /^checkout: .* to (\S+)$/.exec(what)?.[1] ?? []),
  ];
  const stashes = stashList
    .map((stash, index) => ({ ...stash, name: `stash@{${index}}` }))
    .filter(
      ({ what, at }) =>
        at >= (entries[0]?.at ?? 0) && branches.includes(/^(?:WIP on|On) (\S+):/.exec(what)?.[1] ?? ''),
    );
  if (leftAside.size + stashes.length === 0)
    return { reflogRead: entries.length, leftAside: [], stashes: [] };

  const changed = new Set(await pathsBetween(worktree, base, tree));
  const isMissing = async (paths: Promise<string[]>): Promise<boolean> =>
    (await paths).some((path) => !changed.has(path));
  const missing: LeftAside = { reflogRead: entries.length, leftAside: [], stashes: [] };
  for (const commit of leftAside)
    if (
      await isMissing(gitList(worktree, ['diff', '--name-only', '--no-renames', '-z', `${base}...${commit}`]))
    )
      missing.leftAside.push(commit);
  // Unlike a commit, a stash can be dropped by its author, so any that is still there counts.
  missing.stashes = stashes.map(({ name }) => name);
  return missing;
}

/** Newest first. */
async function logOf(
  worktree: Worktree,
  ref: string,
): Promise<{ commit: string; at: number; what: string }[]> {
  const { stdout } = await tryGit(worktree, [
    'log',
    '--walk-reflogs',
    '--date=unix',
    '--format=%H %gd %gs',
    ref,
    '--',
  ]);
  return [...stdout.matchAll(/^(\w+) \S*\{(\d+)\} ?(.*)$/gm)].map(([, commit = '', at, what = '']) => ({
    commit,
    at: Number(at),
    what,
  }));
}

import type { Board } from '../../core/board/board';
import type { Cause } from '../../core/run/run';
import { git, isAncestor } from '../../git/git';
import { commitsIn } from '../../git/history';
import { applyChange, type Merged, mergeCommits, newCommit, treeOf } from '../../git/merge';

type Unpulled = NonNullable<Board['merged']>;

const SUBJECT = "Merge the remote's work into";

/** What the person's branch at `tip` would be with the merged work pulled, or why it cannot be. The branch stays as it is. */
export async function asIfPulled(root: string, tip: string, merged: Unpulled): Promise<string | Cause> {
  if (await isAncestor(root, tip, merged.commit)) return merged.commit;
  const { tree, conflicts } =
    (await withoutReplaced(root, tip, merged)) ?? (await mergeCommits(root, tip, merged.commit));
  if (conflicts.length > 0) return { kind: 'conflict', files: conflicts };
  return newCommit(root, tree, [tip, merged.commit], `${SUBJECT} ${merged.branch}`);
}

/** Cards that were applied as well as shipped must not bring back what their review took out. */
async function withoutReplaced(
  root: string,
  tip: string,
  { commit, replaces }: Unpulled,
): Promise<Merged | undefined> {
  const unpushed = await commitsIn(root, ['--no-merges', tip, `^${commit}`]);
  const kept = unpushed.filter(({ id }) => !replaces.includes(id));
  if (kept.length === unpushed.length || (await hasEditedMerge(root, tip, commit))) return undefined;
  let result: Merged = { tree: `${commit}^{tree}`, conflicts: [] };
  for (const { id } of kept) {
    result = await applyChange(root, `${id}^`, id, result.tree);
    if (result.conflicts.length > 0) return undefined;
  }
  return result;
}

/** What the person wrote in a merge, as they do to resolve a conflict, is in none of the commits that can be made again. */
async function hasEditedMerge(root: string, tip: string, commit: string): Promise<boolean> {
  const theirs = ['--merges', '--invert-grep', `--grep=^${SUBJECT} `, tip, `^${commit}`];
  for (const line of (await git(root, ['rev-list', '--parents', ...theirs])).split('\n').filter(Boolean)) {
    const [merge = '', first = '', second = ''] = line.split(' ');
    if ((await mergeCommits(root, first, second)).tree !== (await treeOf(root, merge))) return true;
  }
  return false;
}

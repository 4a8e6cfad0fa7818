import { git } from './git';
import { commitsIn, UNDO_TRAILER } from './history';
import { applyChange, type Carried, newCommit, treeOf } from './merge';

/** A commit on `onto` that takes back this card's `commit`. With `named`, its message names that commit as git would. */
export async function revert(
  root: string,
  commit: string,
  onto: string,
  { card, named }: { card: string; named: boolean },
): Promise<Carried> {
  const { tree, conflicts } = await applyChange(root, commit, `${commit}^`, onto);
  if (conflicts.length > 0) return { conflicts };
  if (tree === (await treeOf(root, onto))) return { commit: onto, empty: true };
  const subject = await git(root, ['log', '-1', '--format=%s', commit]);
  const boards = (await commitsIn(root, ['--max-count=1', commit])).flatMap((each) => each.boards);
  const trailers = [...boards.map((board) => `Junro-Board: ${board}`), `${UNDO_TRAILER}: ${card}`];
  const body = named ? `This reverts commit ${commit}.\n\n` : '';
  const message = `Revert "${subject}"\n\n${body}${trailers.join('\n')}`;
  return { commit: await newCommit(root, tree, [onto], message), empty: false };
}

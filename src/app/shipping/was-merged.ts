import { pathsBetween } from '../../git/diff';
import { tryGit } from '../../git/git';
import { commitsIn, countTrailer, withOwnTrailers } from '../../git/history';
import { changesNothing } from '../../git/merge';

const MOST_COMPARED = 20;

/** Where GitHub cannot say, a branch counts as merged once its base has had all that it changes, or has all its trailers. */
export async function wasMerged(root: string, head: string, base: string): Promise<boolean> {
  const fork = (await tryGit(root, ['merge-base', head, base])).stdout.trim();
  if (!fork || fork === head) return fork === head;
  const paths = await pathsBetween(root, fork, head);
  // A branch whose cards were all undone changes nothing anywhere.
  if (paths.length === 0) return false;
  // Later work may have changed the same lines.
  const since = await commitsIn(root, ['--first-parent', base, `^${fork}`], paths.slice(0, MOST_COMPARED));
  for (const id of new Set([base, ...since.slice(0, MOST_COMPARED).map((commit) => commit.id)]))
    if (await changesNothing(root, fork, head, id)) return true;

  const pushed = await commitsIn(root, [head, `^${fork}`]);
  const arrived = withOwnTrailers(pushed, await commitsIn(root, [base, `^${fork}`]));
  const ours = pushed.flatMap(({ trailers }) => trailers);
  return ours.length > 0 && ours.every((each) => countTrailer(arrived, each) >= countTrailer(pushed, each));
}

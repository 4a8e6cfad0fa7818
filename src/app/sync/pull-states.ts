import type { Board } from '../../core/board/board';
import type { Pull } from '../../core/board/pull';
import { commitsIn, withOwnTrailers } from '../../git/history';
import type { Destination } from '../shipping/destination';

/** What has become of the pull requests that were open. They are `destination`'s own, and are completed in place. */
export async function followPulls(root: string, board: Board, destination: Destination): Promise<Pull[]> {
  const wasOpen = new Set(board.pulls?.flatMap(({ state, branch }) => (state === 'open' ? branch : [])));
  const { remotes, bases, pushed } = destination;
  const pulls = destination.pulls.filter(
    ({ branch, remote }) => wasOpen.has(branch) && remote === remotes.push,
  );
  for (const pull of pulls) {
    const [base, tip] = [bases.tips.get(pull.base), pushed.tips.get(pull.branch)];
    if (pull.state === 'open' && base && tip) pull.others = await othersCommits(root, tip, base);
  }
  return pulls;
}

async function othersCommits(root: string, tip: string, base: string): Promise<string[] | undefined> {
  const commits = await commitsIn(root, ['--no-merges', tip, `^${base}`]);
  // The branch begins with this board's commits.
  const others = withOwnTrailers(commits.slice(0, 1), commits).flatMap(({ id, trailers }) =>
    trailers.length === 0 ? id : [],
  );
  return others.length > 0 ? others : undefined;
}

import type { Card } from '../../core/board/card';
import { landedRuns, type Run } from '../../core/run/run';
import { git, isAncestor } from '../../git/git';
import { CARD_TRAILER, commitsIn } from '../../git/history';
import { applyChange, treeOf } from '../../git/merge';

const DAY_MS = 24 * 3600_000;

/** The cards whose landed work is not in `commit`: it is on another branch, or the person has taken it out. */
export async function cardsMissingFrom(root: string, commit: string, cards: Card[]): Promise<Card[]> {
  const runs = cards.flatMap((card) =>
    landedRuns(card).flatMap((run) => (run.commit ? { card, run, id: run.commit } : [])),
  );
  if (runs.length === 0) return [];
  const since = runs.reduce((first, { run }) => Math.min(first, run.startedAt), Infinity) - DAY_MS;
  const [outside, reverts] = await Promise.all([
    git(root, ['rev-list', '--ignore-missing', '--stdin'], {
      input: [`^${commit}`, ...runs.map(({ id }) => id), ''].join('\n'),
    }),
    commitsIn(root, [
      commit,
      '--grep=^This reverts commit',
      `--since=@${Math.max(0, Math.floor(since / 1000))}`,
    ]),
  ]);
  // A revert can itself be reverted.
  const isReverted = (id: string): boolean =>
    reverts.some((revert) => revert.reverts.includes(id) && !isReverted(revert.id));
  const missing = new Set<Card>();
  for (const { card, run, id } of runs) {
    const isThere =
      !isReverted(id) && (!outside.includes(id) || (await isThereOtherwise(root, commit, card, run)));
    if (!isThere && !(await changesNothing(root, id, commit))) missing.add(card);
  }
  return [...missing];
}

async function isThereOtherwise(root: string, commit: string, card: Card, run: Run): Promise<boolean> {
  if (run.takenIn && (await isAncestor(root, run.takenIn, commit))) return true;
  const trailer = `${CARD_TRAILER}: ${card.id}`;
  const named = await commitsIn(root, [commit, `^${run.commit}`, '--fixed-strings', `--grep=${trailer}`]);
  return named.some(({ trailers }) => trailers.includes(trailer));
}

async function changesNothing(root: string, id: string, commit: string): Promise<boolean> {
  const { tree, conflicts } = await applyChange(root, `${id}^`, id, commit);
  return conflicts.length === 0 && tree === (await treeOf(root, commit));
}

import type { Card } from '../../core/board/card';
import { landedRuns, type Run } from '../../core/run/run';
import { pathsBetween } from '../../git/diff';
import { git, isAncestor } from '../../git/git';
import { CARD_TRAILER, type Commit, commitsIn, copiesIn } from '../../git/history';
import { changesNothing } from '../../git/merge';
import { takenCommits } from './landed-state';

const DAY_MS = 24 * 3600_000;

interface Landing {
  card: Card;
  run: Run;
  /** Its commit. */
  id: string;
}

/** The cards whose landed work is not in `commit`: it is on another branch, or the person has taken it out. */
export async function cardsMissingFrom(root: string, commit: string, cards: Card[]): Promise<Card[]> {
  const landingsOf = (card: Card): Landing[] =>
    landedRuns(card).flatMap((run) => (run.commit ? { card, run, id: run.commit } : []));
  const missing = new Set<Card>();
  for (const landing of await missingFrom(root, commit, cards.flatMap(landingsOf))) {
    const newest = landingsOf(landing.card).at(-1) ?? landing;
    // A card that was done again without its earlier work no longer needs that work.
    const isReplaced =
      newest.id !== landing.id && (await missingFrom(root, `${newest.id}^`, [landing])).length > 0;
    if (!isReplaced) missing.add(landing.card);
  }
  return [...missing];
}

async function missingFrom(root: string, commit: string, landings: Landing[]): Promise<Landing[]> {
  if (landings.length === 0) return [];
  const since = landings.reduce((first, { run }) => Math.min(first, run.startedAt), Infinity) - DAY_MS;
  const [outside, reverts] = await Promise.all([
    git(root, ['rev-list', '--ignore-missing', '--stdin'], {
      input: [`^${commit}`, ...landings.map(({ id }) => id), ''].join('\n'),
    }),
    revertsIn(root, commit, since),
  ]);
  const taken = outside ? await takenCommits(root, commit) : [];
  const missing = [];
  for (const landing of landings) {
    const { id } = landing;
    const cameIn =
      !outside.includes(id) || taken.includes(id) || (await cameInOtherwise(root, commit, landing));
    const isThere = cameIn && !(await isReverted(root, id, reverts));
    if (!isThere && !(await changesNothing(root, `${id}^`, id, commit))) missing.push(landing);
  }
  return missing;
}

async function cameInOtherwise(root: string, commit: string, { card, run, id }: Landing): Promise<boolean> {
  if (run.takenIn && (await isAncestor(root, run.takenIn, commit))) return true;
  return (await copiesIn(root, [commit, `^${id}`], `${CARD_TRAILER}: ${card.id}`, id)).length > 0;
}

type Revert = Commit & { paths: Set<string> };

/** The reverts that still stand: one can itself be reverted. */
async function revertsIn(root: string, commit: string, since: number): Promise<Revert[]> {
  const seconds = Math.max(0, Math.floor(since / 1000));
  const all = await commitsIn(root, [commit, '--grep=^This reverts commit', `--since=@${seconds}`]);
  const stands = ({ id }: Commit): boolean =>
    !all.some((other) => other.reverts.includes(id) && stands(other));
  const reverts = [];
  for (const revert of all.filter(stands)) {
    // Junro's own name the very commit that they undo, so their files need no look.
    const paths = revert.trailers.length > 0 ? [] : await pathsBetween(root, `${revert.id}^`, revert.id);
    reverts.push({ ...revert, paths: new Set(paths) });
  }
  return reverts;
}

/** A revert of a merge, a squash or a rebased copy names another commit, so it is known by what it took out. */
async function isReverted(root: string, id: string, reverts: Revert[]): Promise<boolean> {
  if (reverts.some((revert) => revert.reverts.includes(id))) return true;
  const paths = reverts.some((each) => each.paths.size > 0) ? await pathsBetween(root, `${id}^`, id) : [];
  const isOutOf = (commit: string): Promise<boolean> => changesNothing(root, id, `${id}^`, commit);
  for (const revert of reverts.filter((each) => paths.some((path) => each.paths.has(path))))
    if ((await isOutOf(revert.id)) && !(await isOutOf(`${revert.id}^`))) return true;
  return false;
}

import type { Board } from '../../core/board/board';
import { refuse } from '../../core/refusal';
import { CARD_BRANCH } from '../../git/card-refs';
import { type Branch, listBranches } from '../../git/checkout';
import { pathsBetween } from '../../git/diff';
import { isAncestor, resolve, tryGit } from '../../git/git';
import { CARD_TRAILER, type Commit, commitsIn, withOwnTrailers } from '../../git/history';
import { LANDED, landedCommit } from '../../git/landed';
import type { Project } from '../project';

/** How `junro/landed` stands to the person's branch. Finding it out changes nothing. */
export interface LandedState {
  branch: string;
  tip: string;
  landed?: string;
  /** Landed commits that the branch does not have in any form, oldest first. */
  pending: Commit[];
  /** Those that it has in another form. The person's form is the one that counts. */
  taken: Commit[];
  /** `junro/landed` holds commits that the person has since squashed, rewritten or dropped. A merge would bring them back. */
  outdated: boolean;
  /** Work that was merged on the remote, and that the branch has yet to pull. Runs build on it meanwhile. */
  unpulled?: Board['merged'];
}

const MOST_COMPARED = 20;

/**
 * While nothing is unapplied, landed work follows whichever branch the person is on, unless `stay` asks for
 * the branch that runs in progress began on. Otherwise it keeps to the branch that it was based on.
 */
export async function landedStateOf(
  { root }: Project,
  { base, merged }: Pick<Board, 'base' | 'merged'>,
  stay = false,
): Promise<LandedState> {
  const branches = await listBranches(root);
  const theirs = branches.filter(({ branch }) => branch !== LANDED && !branch.startsWith(CARD_BRANCH));
  const current = theirs.find((each) => each.current);
  const based = theirs.find(({ branch }) => branch === base?.branch);
  const landed = branches.find(({ branch }) => branch === LANDED)?.tip;
  const chosen = (stay ? (based ?? current) : (current ?? based)) ?? refuse({ kind: 'no-branch' });
  const known = merged && (await resolve(root, `${merged.commit}^{commit}`)) ? merged : undefined;
  const state = await compare(root, chosen, landed, base?.commit, known);
  if (state.pending.length === 0 || !based || based === chosen) return state;
  const onBased = await compare(root, based, landed, base?.commit, known);
  return onBased.pending.length > 0 ? onBased : { ...state, pending: [], taken: [], outdated: true };
}

/** The commits of `junro/landed` that `tip` has in another form. */
export async function takenCommits(root: string, tip: string): Promise<string[]> {
  const { taken } = await compare(root, { branch: '', tip }, await landedCommit(root));
  return taken.map(({ id }) => id);
}

async function compare(
  root: string,
  { branch, tip }: Omit<Branch, 'current'>,
  landed?: string,
  seen?: string,
  merged?: Board['merged'],
): Promise<LandedState> {
  const state = { branch, tip, landed, pending: [], taken: [], outdated: false };
  if (!landed || (landed === tip && !merged)) return state;
  const awaited = merged?.branch === branch ? merged : undefined;
  const range = ['--no-merges', landed, `^${tip}`, ...(awaited ? [`^${awaited.commit}`] : [])];
  const ahead = await commitsIn(root, range);
  if (ahead.length === 0 && !awaited) return { ...state, outdated: !(await isAncestor(root, landed, tip)) };
  const isSeenKnown = seen && seen !== tip && (await resolve(root, `${seen}^{commit}`));
  const past = [isSeenKnown && seen, merged?.commit].flatMap((commit) => (commit ? `^${commit}` : []));
  const unseen = past.length > 0 ? await commitsIn(root, [...range, ...past]) : ahead;
  const own = unseen.filter(({ id }) => !merged?.replaces.includes(id));
  const taken = await takenOf(root, own, tip, landed);
  const pending = own.filter((commit) => !taken.includes(commit));
  const outdated = pending.length < ahead.length;
  if (!awaited) return { ...state, pending, taken, outdated };
  const [isPulled, hasTip, hasMerged] = await Promise.all([
    isAncestor(root, awaited.commit, tip),
    isAncestor(root, tip, landed),
    isAncestor(root, awaited.commit, landed),
  ]);
  // Until the pull, pending work is carried and never merged, so that it stays in one line above the other two.
  const unpulled = isPulled ? undefined : awaited;
  return { ...state, pending, taken, outdated: outdated || !hasTip || !hasMerged, unpulled };
}

/** A squash or a rebase is known by its trailers, or else by having the very files that landed. */
async function takenOf(root: string, own: Commit[], tip: string, landed: string): Promise<Commit[]> {
  const theirs = own.length > 0 ? withOwnTrailers(own, await commitsIn(root, [tip, `^${landed}`])) : [];
  const trailers = theirs.flatMap((commit) => commit.trailers);
  const named = own.filter(({ trailers: [trailer = ''], goesWith }) => {
    if (goesWith) return theirs.some((commit) => commit.trailers.includes(`${CARD_TRAILER}: ${goesWith}`));
    const index = trailers.indexOf(trailer);
    return index >= 0 && trailers.splice(index, 1);
  });
  const [first] = own.filter((commit) => !named.includes(commit));
  if (!first || theirs.length === 0) return named;
  const fork = named.length === 0 && (await tryGit(root, ['merge-base', tip, landed])).stdout.trim();
  return (await hasLandedFiles(root, theirs, fork || `${first.id}^`, landed)) ? own : named;
}

/** Whether one of these commits has, just as they landed, all the files that have changed since `from`. */
export async function hasLandedFiles(
  root: string,
  commits: Commit[],
  from: string,
  landed: string,
): Promise<boolean> {
  const changed = new Set(await pathsBetween(root, from, landed));
  for (const { id } of changed.size > 0 ? commits.slice(-MOST_COMPARED) : [])
    if (!(await pathsBetween(root, id, landed)).some((path) => changed.has(path))) return true;
  return false;
}

import { isDeepStrictEqual } from 'node:util';
import type { Board } from '../../core/board/board';
import { type Cause, landedRuns } from '../../core/run/run';
import { changesBetween, pathsBetween } from '../../git/diff';
import { git, isAncestor } from '../../git/git';
import { CARD_TRAILER, cardsIn, type Commit, commitsIn, UNDO_TRAILER } from '../../git/history';
import { LANDED, moveLanded, setAsideLanded } from '../../git/landed';
import { carry, mergeCommits, newCommit } from '../../git/merge';
import { withLock } from '../../process/lock';
import { newFailure } from '../checking/checks';
import { type CommandContext, lockFolder } from '../checking/commands';
import { type LandedState, landedStateOf } from './landed-state';
import { asIfPulled } from './pulled';

export interface Base {
  /** What to build on: landed work together with the person's branch. */
  commit: string;
  /** Where `junro/landed` was when that was worked out. */
  landed: string;
  /** Why the person's newest commits are not part of it. Runs then go on from the landed work alone. */
  apart?: Cause;
}

/** Brings `junro/landed` up to date with the person's branch. `again` repeats a try at that which has failed. */
export async function currentBase(context: CommandContext, stay: boolean, again = false): Promise<Base> {
  const { project, signal } = context;
  const settled = await settledBase(context, stay, again);
  if ('commit' in settled) return settled;
  await withLock(lockFolder(project, 'catch-up'), signal, async () => {
    // Another run may have done it while this one waited.
    const state = await settledBase(context, stay, again);
    if (!('commit' in state)) await catchUp(context, state);
  });
  return currentBase(context, stay);
}

/** The base, if there is one as things are. Otherwise how they are. */
async function settledBase(
  { project }: CommandContext,
  stay: boolean,
  again: boolean,
): Promise<Base | LandedState> {
  const { root, store } = project;
  const board = await store.read();
  const state = await landedStateOf(project, board, stay);
  const { branch, tip, landed, pending, outdated, unpulled } = state;
  if (!landed) return state;
  const isAhead = pending.length > 0 || !!unpulled;
  if (outdated || (pending.length > 0 && !(await isAncestor(root, tip, landed)))) {
    const { apart } = board.base ?? {};
    if (apart?.tip !== tip || !isAhead || again) return state;
    return { commit: (await isAncestor(root, landed, tip)) ? tip : landed, landed, apart: apart.cause };
  }
  if (board.base?.branch !== branch || board.base.commit !== tip || board.base.apart)
    await store.update((now) => void (now.base = { branch, commit: tip }));
  if (board.merged?.branch === branch && !unpulled)
    await store.update((now) => {
      // A sync may have found more meanwhile.
      if (isDeepStrictEqual(now.merged, board.merged)) now.merged = undefined;
    });
  return { commit: isAhead ? landed : tip, landed };
}

async function catchUp(context: CommandContext, state: LandedState): Promise<void> {
  const { root, store } = context.project;
  const { branch, tip, landed, pending, taken, outdated, unpulled } = state;
  const ground = unpulled ? await asIfPulled(root, tip, unpulled) : tip;
  const joined =
    landed && pending.length > 0 && typeof ground === 'string'
      ? await join(context, { ...state, tip: ground }, landed)
      : ground;
  const upTo =
    landed && typeof joined !== 'string' && (await newestTakeable(root, await store.read(), tip, landed));
  await store.update((board) => {
    markTaken(board, cardsIn(taken), tip, pending);
    if (typeof joined !== 'string' && upTo)
      board.base = { branch, commit: board.base?.commit ?? tip, apart: { tip, landed: upTo, cause: joined } };
  });
  if (typeof joined !== 'string') return;
  if (landed && outdated && (await holdsMore(root, landed, tip))) await setAsideLanded(root, landed);
  await moveLanded(root, landed, joined);
}

/** A card may have landed again since, and those newest runs of it are still `pending`. */
export function markTaken(board: Board, ids: string[], tip: string, pending: Commit[] = []): void {
  for (const card of board.cards.filter(({ id }) => ids.includes(id))) {
    const later = pending.filter(({ trailers }) => trailers.includes(`${CARD_TRAILER}: ${card.id}`));
    for (const run of landedRuns(card).reverse().slice(later.length)) run.takenIn = tip;
  }
}

const isUndo = ({ trailers }: Commit): boolean =>
  trailers.some((trailer) => trailer.startsWith(UNDO_TRAILER));

/** Whether anything would be out of reach without this tip of `junro/landed`. */
async function holdsMore(root: string, landed: string, tip: string): Promise<boolean> {
  const holders = await git(root, [
    'for-each-ref',
    '--format=%(refname:lstrip=2)',
    `--contains=${landed}`,
    'refs/heads',
  ]);
  const theirs = holders.split('\n').filter((branch) => branch && !branch.startsWith('junro/'));
  if (theirs.length > 0) return false;
  // Work that was undone is in no file, and yet the person may want it back.
  const undoes = (await commitsIn(root, [landed, `^${tip}`])).some(isUndo);
  return undoes || (await pathsBetween(root, landed, tip)).length > 0;
}

/** A commit with the person's branch and the pending work that has passed the checks, or why there is none. */
async function join(context: CommandContext, state: LandedState, landed: string): Promise<string | Cause> {
  const { root } = context.project;
  const { branch, tip, pending, outdated } = state;
  let commit = tip;
  if (outdated) {
    for (const each of pending) {
      const { id } = each;
      const carried = await carry(root, id, commit);
      // The original of a borrowed commit is on the remote, so nothing is lost with the copy.
      if (each.goesWith && ('conflicts' in carried || carried.empty)) continue;
      if ('conflicts' in carried) return { kind: 'conflict', files: carried.conflicts };
      const files = await sharedFiles(root, `${id}^`, id, commit, carried.commit);
      // An undoing of what the person has taken out too brings nothing back.
      if (files.length > 0 && !isUndo(each)) return { kind: 'partly-taken', files };
      commit = carried.commit;
    }
  } else {
    const { tree, conflicts } = await mergeCommits(root, tip, landed);
    if (conflicts.length > 0) return { kind: 'conflict', files: conflicts };
    const files = await sharedFiles(root, await git(root, ['merge-base', tip, landed]), landed, tip, tree);
    if (files.length > 0) return { kind: 'partly-taken', files };
    commit = await newCommit(root, tree, [tip, landed], `Merge ${LANDED} into ${branch}`);
  }
  return (await newFailure(context, commit, landed)) ?? commit;
}

/**
 * The files whose landed change, from `from` to `to`, the branch has already, so that joining leaves them as they are.
 * What it lacks of the rest, the person may have left out on purpose.
 */
async function sharedFiles(
  root: string,
  from: string,
  to: string,
  before: string,
  joined: string,
): Promise<string[]> {
  const [changes, arriving] = await Promise.all([
    changesBetween(root, from, to),
    pathsBetween(root, before, joined),
  ]);
  const arrives = new Set(arriving);
  return changes.flatMap(({ path, status }) => (status === 'deleted' || arrives.has(path) ? [] : path));
}

/**
 * The newest landed commit that the branch at `tip` can have taken in. What landed after the two came apart is not in
 * it, unless the person has changed those files since.
 */
export async function newestTakeable(
  root: string,
  { base }: Board,
  tip: string,
  landed: string,
): Promise<string> {
  const { apart } = base ?? {};
  if (!apart || !(await isAncestor(root, apart.landed, landed)) || !(await isAncestor(root, apart.tip, tip)))
    return landed;
  const [theirs, later] = await Promise.all([
    pathsBetween(root, apart.tip, tip),
    pathsBetween(root, apart.landed, landed),
  ]);
  const changed = new Set(theirs);
  return later.some((path) => changed.has(path)) ? landed : apart.landed;
}

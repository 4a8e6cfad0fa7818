import { type Board, cardOf, cardsById, cardsOf } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { idsOf } from '../../core/board/edits';
import { isFinished } from '../../core/board/groups';
import { PERSON, record } from '../../core/board/journal';
import { ancestorsOf } from '../../core/board/prerequisites';
import { refuse } from '../../core/refusal';
import { isDependencyFile } from '../../core/review/flags';
import { liveRuns } from '../../core/run/lifecycle';
import { landedRuns, type Run } from '../../core/run/run';
import { setBase } from '../../git/card-refs';
import { CardWorktree } from '../../git/card-worktree';
import { currentBranch } from '../../git/checkout';
import { pathsBetween } from '../../git/diff';
import { fastForward, undoBrokenApply } from '../../git/fast-forward';
import { git } from '../../git/git';
import { cardsIn, commitsIn } from '../../git/history';
import { draftCommit } from '../../git/merge';
import { withLock } from '../../process/lock';
import { contextFor, lockFolder, type Watcher } from '../checking/commands';
import type { Project } from '../project';
import { sweep } from '../runs/sweep';
import { currentBase, markTaken, newestTakeable } from './base';
import { landedDiff } from './diff';
import { cardsMissingFrom } from './missing-work';
import { type Unapplied, unappliedWork } from './unapplied';
import { revertCard } from './undo';

export interface Applied extends Unapplied {
  /** The work changed these dependency files, so the person's checkout needs its set-up. */
  setup?: { files: string[]; command?: string };
}

/** Brings landed work into the person's branch. Undefined when there was none. */
export async function applyLanded(
  project: Project,
  watcher: Watcher = {},
  who = PERSON,
): Promise<Applied | undefined> {
  if (!project.git || !(await project.store.read()).base) return undefined;
  const { root, store } = project;
  const context = await contextFor(project, watcher);
  const apply = async (): Promise<Applied | undefined> => {
    await undoBrokenApply(root);
    const work = await unappliedWork(project, await store.read());
    if (!work) return undefined;
    const { branch } = work;
    await requireOnBranch(root, branch);
    const { commit, apart } = await currentBase(context, true, true);
    if (apart) refuse({ kind: 'branch-apart', branch, cause: apart });
    // The checks can take a while, and the person may have switched meanwhile.
    await requireOnBranch(root, branch);
    const head = await git(root, ['rev-parse', 'HEAD']);
    await fastForward(root, head, commit);
    await store.update((board) => {
      board.base = { branch, commit };
      record(board, { who, at: Date.now() }, 'applied', idsOf(work.cards));
    });
    const files = (await pathsBetween(root, head, commit)).filter(isDependencyFile);
    return { ...work, setup: files.length > 0 ? { files, command: context.config.setup } : undefined };
  };
  return withLock(lockFolder(project, 'apply'), context.signal, apply).finally(() => sweep(project));
}

async function requireOnBranch(root: string, branch: string): Promise<void> {
  if ((await currentBranch(root)) !== branch) refuse({ kind: 'other-branch', branch });
}

export interface Taken extends Pick<Unapplied, 'branch' | 'cards'> {
  /** False for work that had been applied before, to this branch or another. */
  setAside: boolean;
}

/** The person says that they have taken the unapplied work into the branch that they are on. It is set aside. */
export async function markApplied(project: Project, watcher: Watcher = {}): Promise<Taken | undefined> {
  const { root, store } = project;
  const board = await store.read();
  const work = await unappliedWork(project, board);
  if (!work) return markAwaitedTaken(project, board);
  const branch = (await currentBranch(root)) ?? refuse({ kind: 'no-branch' });
  if (branch.startsWith('junro/')) refuse({ kind: 'other-branch', branch: work.branch });
  const tip = await git(root, ['rev-parse', 'HEAD']);
  const upTo = await newestTakeable(root, board, tip, work.diff.to);
  const later = cardsIn(await commitsIn(root, [work.diff.to, `^${upTo}`]));
  const cards = work.cards.filter(({ id }) => !later.includes(id));
  await store.update((now) => {
    markTaken(now, idsOf(cards), tip);
    now.base = { branch, commit: upTo };
    record(now, { who: PERSON, at: Date.now() }, 'applied', idsOf(cards));
  });
  await currentBase(await contextFor(project, watcher), true).finally(() => sweep(project));
  return { branch, cards, setAside: true };
}

/** Applied work can reach a branch in a form that cannot be recognised. Only what other cards wait for is marked. */
async function markAwaitedTaken(
  { root, store, git: inGit }: Project,
  board: Board,
): Promise<Taken | undefined> {
  const branch = inGit && board.base && (await currentBranch(root));
  if (!branch) return undefined;
  const tip = await git(root, ['rev-parse', 'HEAD']);
  const byId = cardsById(board);
  const awaited = new Set(board.cards.flatMap((card) => (isFinished(card) ? [] : ancestorsOf(card, byId))));
  const done = [...awaited].filter(({ status }) => status === 'done');
  const cards = await cardsMissingFrom(root, tip, done);
  if (cards.length === 0) return undefined;
  await store.update((now) => {
    markTaken(now, idsOf(cards), tip);
    record(now, { who: PERSON, at: Date.now() }, 'applied', idsOf(cards));
  });
  return { branch, cards, setAside: false };
}

/**
 * Takes the unapplied cards off `junro/landed`, and makes them ready to land again on the person's branch. An agent is
 * paid only for one that conflicts or fails the checks there.
 */
export async function reopenUnapplied(project: Project): Promise<Card[]> {
  const { root, store } = project;
  const board = await store.read();
  const work = await unappliedWork(project, board);
  if (!work) return [];
  const [running] = liveRuns(board).filter(({ run }) => run.edits);
  if (running) refuse({ kind: 'still-running', id: running.card.id });
  const pending = await commitsIn(root, [work.diff.to, `^${work.diff.from}`]);
  const commits = new Set(pending.map(({ id }) => id));
  const cards = work.cards.filter((card) => landedRuns(card).length > 0);
  const pendingRuns = (card: Card): Card['runs'] => {
    const runs = landedRuns(card).filter(({ commit = '' }) => commits.has(commit));
    // A card that has been carried onto a rewritten branch is no longer known by its commit.
    return runs.length > 0 ? runs : landedRuns(card).slice(-1);
  };
  for (const card of cards) {
    const { from, to } = await landedDiff(project, pendingRuns(card));
    const saved = (await CardWorktree.find(root, card.id)) && card.runs.findLast((run) => run.saved)?.saved;
    if (saved) await setBase(root, card.id, `${saved}^`, saved);
    else await setBase(root, card.id, from, await draftCommit(root, to, from));
  }
  // An undoing of applied work goes with the old tip, and so has to be made again.
  const withoutWork = work.cards.filter((card) => !cards.includes(card)).flatMap(({ runs }) => runs);
  // One that has been carried to a new base is known by what it reverts.
  const carried = withoutWork.filter(({ commit = '' }) =>
    pending.some(({ reverts }) => reverts.includes(commit)),
  );
  const isUndonePending = ({ id, commit = '', reverted = '' }: Run): boolean =>
    (commits.has(reverted) || carried.some((run) => run.id === id)) && !commits.has(commit);
  const undone = idsOf(work.cards.filter(({ runs }) => runs.some(isUndonePending)));
  const reopened = await store.update((now) => {
    for (const card of cardsOf(now, undone)) {
      for (const run of card.runs.filter(isUndonePending)) run.reverted = undefined;
      Object.assign(card, { status: 'done', paused: false });
    }
    const found = cardsOf(now, idsOf(cards));
    for (const card of found) {
      for (const run of pendingRuns(card)) run.setAside = true;
      card.status = 'open';
    }
    now.base = { branch: work.branch, commit: work.diff.to };
    record(now, { who: PERSON, at: Date.now() }, 'reopened', idsOf(found));
    return found;
  });
  await currentBase(await contextFor(project, {}), true);
  for (const id of undone)
    if (landedRuns(cardOf(await store.read(), id)).length > 0)
      await revertCard(project, id, { withDependents: true });
  return reopened;
}

import { type Board, cardOf } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { idsOf } from '../../core/board/edits';
import { PERSON, record } from '../../core/board/journal';
import { refusalOf, refuse } from '../../core/refusal';
import { currentBranch, fastForward } from '../../git/checkout';
import { changesBetween } from '../../git/diff';
import { git } from '../../git/git';
import { hasLanded, mergeWithLanded, moveLanded, requireLandedFree, revertOnLanded } from '../../git/landed';
import type { Project } from '../project';
import { sweep } from '../runs/sweep';
import { currentBase, footingOf } from './base';
import type { Diff } from './diff';

/** Landed work that the person's branch does not have yet. */
export interface Unapplied {
  branch: string;
  cards: Card[];
  diff: Diff;
}

export async function unappliedWork(project: Project, board: Board): Promise<Unapplied | undefined> {
  if (!project.git || !board.base) return undefined;
  const footing = await footingOf(project, board).catch((error: unknown) => {
    if (refusalOf(error)?.kind !== 'no-branch') throw error;
  });
  if (!footing?.landed || !footing.unapplied) return undefined;
  const { branch, tip, landed: to } = footing;
  const [list, from] = await Promise.all([
    git(project.root, ['rev-list', `${tip}..${to}`]),
    git(project.root, ['merge-base', tip, to]),
  ]);
  const [changes, differences] = await Promise.all([
    changesBetween(project.root, from, to),
    changesBetween(project.root, tip, to),
  ]);
  // After a squash or a rebase the branch has the work, though not its commits.
  const differing = new Set(differences.map(({ path }) => path));
  if (changes.length > 0 && !changes.some(({ path }) => differing.has(path))) return undefined;
  const commits = new Set(list.split('\n'));
  const cards = board.cards.filter((card) =>
    card.runs.some(({ commit = '', reverted = '' }) => commits.has(commit) || commits.has(reverted)),
  );
  return { branch, cards, diff: { from, to, changes } };
}

/** Brings landed work into the person's branch. Undefined when there was none. */
export async function applyLanded(project: Project, who = PERSON): Promise<Unapplied | undefined> {
  if (!project.git) return undefined;
  const { root, store } = project;
  const work = await unappliedWork(project, await store.read());
  if (!work) return undefined;
  const { branch } = work;
  const requireOnBranch = async (): Promise<void> => {
    if ((await currentBranch(root)) !== branch) refuse({ kind: 'other-branch', branch });
  };
  await requireOnBranch();
  const commit = await mergeWithLanded(root, branch, await git(root, ['rev-parse', 'HEAD']), work.diff.to);
  // The merge can take a while, and the person may have switched meanwhile.
  await requireOnBranch();
  await fastForward(root, commit);
  await store.update((board) => {
    board.base = { branch, commit: work.diff.to };
    record(board, { who, at: Date.now() }, 'applied', idsOf(work.cards));
  });
  return work;
}

/** Undoes a landed card by a revert commit. It comes back paused, so that autopilot does not just redo it. */
export async function revertCard(project: Project, id: string): Promise<Card> {
  const { root, store } = project;
  if (!project.git) refuse({ kind: 'needs-git' });
  const card = cardOf(await store.read(), id);
  const { commit, reverted } = card.runs.at(-1) ?? {};
  const undone = reverted && (await hasLanded(root, reverted));
  if (!commit || undone || card.status === 'running') refuse({ kind: 'not-landed', id: card.id });
  // A worktree that outlived its landing would hand the undone work to the card's next run.
  await sweep(project);
  const base = await currentBase(project, true);
  if (!(await hasLanded(root, commit))) refuse({ kind: 'not-landed', id: card.id });
  const undoing = await revertOnLanded(root, base.commit, commit, card.id);
  await requireLandedFree(root);
  // The board goes first: a crash in between leaves a paused card to revert again, never a done one without its work.
  const paused = await store.update((board) => {
    const now = cardOf(board, id);
    for (const run of now.runs) if (run.commit === commit) run.reverted = undoing;
    record(board, { who: PERSON, at: Date.now() }, 'reverted', [card.id]);
    return now.status === 'running' ? now : Object.assign(now, { status: 'open', paused: true });
  });
  return (await moveLanded(root, base.landed, undoing)) ? paused : revertCard(project, id);
}

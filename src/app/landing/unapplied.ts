import type { Board } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { type WorkState, workStateOf } from '../../core/board/work';
import { refusalOf } from '../../core/refusal';
import { type Cause, landedRuns } from '../../core/run/run';
import { changesBetween } from '../../git/diff';
import { git } from '../../git/git';
import { cardsIn } from '../../git/history';
import type { Project } from '../project';
import type { Diff } from './diff';
import { landedStateOf } from './landed-state';

/** Landed work that the person's branch does not have yet. */
export interface Unapplied {
  branch: string;
  cards: Card[];
  diff: Diff;
  /** Why it cannot be applied as it is, if that is known. */
  apart?: Cause;
}

export async function unappliedWork(project: Project, board: Board): Promise<Unapplied | undefined> {
  if (!project.git || !board.base) return undefined;
  const state = await landedStateOf(project, board).catch((error: unknown) => {
    if (refusalOf(error)?.kind !== 'no-branch') throw error;
  });
  const first = state?.pending[0];
  if (!state?.landed || !first) return undefined;
  const { branch, tip, landed: to, pending, outdated } = state;
  const from = await git(project.root, outdated ? ['rev-parse', `${first.id}^`] : ['merge-base', tip, to]);
  const ids = new Set(cardsIn(pending));
  const commits = new Set(pending.map(({ id }) => id));
  const isPending = (commit = ''): boolean => commits.has(commit);
  const cards = board.cards.filter((card) =>
    landedRuns(card).length > 0 || !card.runs.some(({ reverted }) => reverted)
      ? ids.has(card.id)
      : // A card that landed and was undone since the last Apply leaves nothing to apply.
        card.runs.some(({ commit, reverted }) => isPending(reverted) && !isPending(commit)),
  );
  const { apart } = board.base;
  const diff = { from, to, changes: await changesBetween(project.root, from, to) };
  return { branch, cards, diff, apart: apart?.tip === tip ? apart.cause : undefined };
}

export async function currentWorkState(project: Project, board: Board, card: Card): Promise<WorkState> {
  const work = landedRuns(card).length > 0 ? await unappliedWork(project, board) : undefined;
  return workStateOf(card, new Set(work?.cards.map(({ id }) => id)));
}

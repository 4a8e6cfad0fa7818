import type { Board } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { type WorkState, workStateOf } from '../../core/board/work';
import { refusalOf } from '../../core/refusal';
import { type Cause, landedRuns } from '../../core/run/run';
import { changesBetween } from '../../git/diff';
import { git } from '../../git/git';
import { CARD_TRAILER, cardsIn, UNDO_TRAILER } from '../../git/history';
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
  const { branch, tip, landed: to, pending, outdated, unpulled } = state;
  const from = await git(
    project.root,
    outdated || unpulled ? ['rev-parse', `${first.id}^`] : ['merge-base', tip, to],
  );
  const ids = new Set(cardsIn(pending));
  // Commits that have been carried to a new base are known only by their trailers.
  const count = (trailer: string): number =>
    pending.filter(({ trailers }) => trailers.includes(trailer)).length;
  const cards = board.cards.filter((card) =>
    landedRuns(card).length > 0 || !card.runs.some(({ reverted }) => reverted)
      ? ids.has(card.id)
      : // A card that landed and was undone since the last Apply leaves nothing to apply.
        ids.has(card.id) && count(`${UNDO_TRAILER}: ${card.id}`) > count(`${CARD_TRAILER}: ${card.id}`),
  );
  const { apart } = board.base;
  const diff = { from, to, changes: await changesBetween(project.root, from, to) };
  return { branch, cards, diff, apart: apart?.tip === tip ? apart.cause : undefined };
}

export async function currentWorkState(project: Project, board: Board, card: Card): Promise<WorkState> {
  const work = landedRuns(card).length > 0 ? await unappliedWork(project, board) : undefined;
  return workStateOf(card, new Set(work?.cards.map(({ id }) => id)));
}

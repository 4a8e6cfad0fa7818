import type { Board } from '../board/board';
import type { Card } from '../board/card';
import { cardsIn } from '../board/groups';
import { awaitsReview } from '../board/work';
import type { Autopilot, Halt, Limit, RunChoices } from './autopilot';
import { type LiveRun, liveRuns } from './lifecycle';
import { type Cause, hasRunner } from './run';
import { startingOrder } from './starting-order';
import { landingQueue } from './train';

/** Why a ready card is not started although it could be. */
export type HeldBack =
  | { id: string; why: 'one-folder'; other: string }
  | { id: string; why: 'obstacle'; detail: string }
  | { id: string; why: 'limit'; limit: Limit };

export type Slots = Pick<RunChoices, 'parallel' | 'engine'>;

export interface BatchRules extends Slots {
  /** Outside git there are no worktrees, so editing runs take turns. */
  git: boolean;
  edits: (card: Card) => boolean;
}

export interface Batch {
  start: Card[];
  heldBack: HeldBack[];
}

/**
 * This machine and each engine have their own slots. A run that waits to land has no agent at work, and so holds none.
 * On an engine, the first that waits keeps its slot for the train's checks.
 */
export function freeSlots(board: Board, { parallel, engine }: Slots): number {
  const leader = engine && landingQueue(board).find(({ run }) => run.engine === engine)?.run;
  const holds = ({ run }: LiveRun): boolean =>
    hasRunner(run) && run.engine === engine && (!run.ticket?.waits || run === leader);
  return parallel - liveRuns(board).filter(holds).length;
}

/** Fills the free slots from `candidates`, which are ready. */
export function pickBatch(board: Board, candidates: readonly Card[], rules: BatchRules): Batch {
  const free = freeSlots(board, rules);
  let editing = rules.git ? undefined : liveRuns(board).find(({ run }) => run.edits)?.card;
  const batch: Batch = { start: [], heldBack: [] };
  for (const card of free > 0 && candidates.length > 0 ? startingOrder(board.cards, candidates) : []) {
    if (batch.start.length >= free) break;
    const takesTurns = !rules.git && rules.edits(card);
    if (card.obstacle) batch.heldBack.push({ id: card.id, why: 'obstacle', detail: card.obstacle });
    else if (takesTurns && editing)
      batch.heldBack.push({ id: card.id, why: 'one-folder', other: editing.id });
    else {
      if (takesTurns) editing = card;
      batch.start.push(card);
    }
  }
  return batch;
}

/** Returns which of autopilot's limits has been reached, if any. */
export function spentBudget(board: Board, { budget, runs, costUsd }: Autopilot): Halt['reason'] | undefined {
  if (runs >= budget.maxRuns) return 'runs';
  if (costUsd >= (budget.maxUsd ?? Infinity)) return 'cost';
  const reviews = cardsIn(board, 'attention').filter(awaitsReview);
  return reviews.length >= budget.maxReview ? 'review' : undefined;
}

const FAULTS_IN_A_ROW = 3;

/** Returns the fault shared by autopilot's latest runs, such as a dead network, for which no single card is to blame. */
export const repeatedFault = ({ fault }: Autopilot): Cause | undefined =>
  fault && fault.times >= FAULTS_IN_A_ROW ? fault.cause : undefined;

import type { Board } from '../board/board';
import type { Card } from '../board/card';
import { grouped } from '../board/groups';
import { awaitsReview } from '../board/work';
import type { Autopilot, Halt } from './autopilot';
import { liveRuns } from './lifecycle';
import { type Cause, hasRunner } from './run';
import { startingOrder } from './starting-order';

/** Why a ready card is not started although it could be. */
export type HeldBack =
  { id: string; why: 'one-folder'; other: string } | { id: string; why: 'obstacle'; detail: string };

export interface BatchRules {
  parallel: number;
  /** Outside git there are no worktrees, so editing runs take turns. */
  git: boolean;
  edits: (card: Card) => boolean;
}

export interface Batch {
  start: Card[];
  heldBack: HeldBack[];
}

/** A run that waits to land has no agent at work, and so holds no slot. */
export const freeSlots = (board: Board, parallel: number): number =>
  parallel - liveRuns(board).filter(({ run }) => hasRunner(run) && !run.ticket?.waits).length;

/** Fills the free slots from `candidates`, which are ready. */
export function pickBatch(board: Board, candidates: readonly Card[], rules: BatchRules): Batch {
  const free = freeSlots(board, rules.parallel);
  let editing = rules.git ? undefined : liveRuns(board).find(({ run }) => run.edits)?.card;
  const batch: Batch = { start: [], heldBack: [] };
  for (const card of free > 0 ? startingOrder(board.cards, candidates) : []) {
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
  const reviews = grouped(board).attention.filter(({ card }) => awaitsReview(card));
  return reviews.length >= budget.maxReview ? 'review' : undefined;
}

const FAULTS_IN_A_ROW = 3;

/** Returns the fault shared by autopilot's latest runs, such as a dead network, for which no single card is to blame. */
export function repeatedFault(board: Board, { since }: Autopilot): Cause | undefined {
  const causes = board.cards
    .flatMap((card) => card.runs.filter(({ auto, endedAt }) => auto && endedAt && endedAt >= since))
    .sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0))
    .slice(-FAULTS_IN_A_ROW)
    .flatMap(({ cause }) => (cause && ['agent', 'commit', 'internal'].includes(cause.kind) ? cause : []));
  const alike = new Set(causes.map(({ kind }) => kind)).size === 1;
  return causes.length === FAULTS_IN_A_ROW && alike ? causes.at(-1) : undefined;
}

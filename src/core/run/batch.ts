import type { Board } from '../board/board';
import type { Card } from '../board/card';
import { grouped } from '../board/groups';
import { awaitsReview } from '../board/work';
import type { Autopilot, Halt } from './autopilot';
import { liveRuns } from './lifecycle';
import { namedFiles, sameFile } from './named-files';
import { type Cause, hasRunner } from './run';

/** Why a ready card is not started although it could be. */
export type HeldBack =
  | { id: string; why: 'same-file'; other: string; file: string }
  | { id: string; why: 'one-folder'; other: string }
  | { id: string; why: 'obstacle'; detail: string };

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

export const freeSlots = (board: Board, parallel: number): number =>
  parallel - liveRuns(board).filter(({ run }) => hasRunner(run)).length;

/** Fills the free slots from `candidates`, which are ready and in rank order. */
export function pickBatch(board: Board, candidates: readonly Card[], rules: BatchRules): Batch {
  const live = liveRuns(board);
  const free = freeSlots(board, rules.parallel);
  const editing = live
    .filter(({ run }) => run.edits)
    .map(({ card }) => ({ id: card.id, files: namedFiles(card) }));
  const batch: Batch = { start: [], heldBack: [] };
  for (const card of candidates) {
    if (batch.start.length >= free) break;
    if (card.obstacle) {
      batch.heldBack.push({ id: card.id, why: 'obstacle', detail: card.obstacle });
      continue;
    }
    if (rules.edits(card)) {
      const mine = { id: card.id, files: namedFiles(card) };
      const held = clashOf(mine, editing, rules.git);
      if (held) {
        batch.heldBack.push(held);
        continue;
      }
      editing.push(mine);
    }
    batch.start.push(card);
  }
  return batch;
}

interface Editor {
  id: string;
  files: string[];
}

function clashOf({ id, files }: Editor, editing: Editor[], git: boolean): HeldBack | undefined {
  for (const other of editing) {
    if (!git) return { id, why: 'one-folder', other: other.id };
    const file = files.find((mine) => other.files.some((theirs) => sameFile(mine, theirs)));
    if (file) return { id, why: 'same-file', other: other.id, file };
  }
  return undefined;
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

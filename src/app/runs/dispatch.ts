import type { Board } from '../../core/board/board';
import { type Card, workflowOf } from '../../core/board/card';
import { grouped } from '../../core/board/groups';
import { JUNRO } from '../../core/board/journal';
import { refusalOf } from '../../core/refusal';
import type { RunChoices } from '../../core/run/autopilot';
import { type Batch, freeSlots, pickBatch, repeatedFault, spentBudget } from '../../core/run/batch';
import { claim, halt, type LiveRun, liveRuns } from '../../core/run/lifecycle';
import { hasRunner } from '../../core/run/run';
import type { Workflow } from '../../core/workflow/workflow';
import { loadWorkflows } from '../config/workflows';
import type { Project } from '../project';
import { wordRefusal } from '../wording/refusal';
import { launch, runStartFor } from './launch';
import { noteObstacles, obstaclesTo } from './obstacles';
import { recover } from './recover';

/**
 * The one step that keeps the route moving: it ends runs whose holder has died and, if autopilot is on, starts
 * whatever has become ready. Any process may call it at any time. Returns the board as it then stands.
 */
export async function dispatch(project: Project): Promise<Board> {
  const { store } = project;
  // Inside an agent's run, a new runner would inherit that agent's sandbox.
  if (process.env.JUNRO_RUN) return store.read();
  const board = await recover(project);
  if (!board.autopilot?.on) return board;
  try {
    const workflows = await loadWorkflows(project.root);
    const { choices } = board.autopilot;
    if (freeSlots(board, choices.parallel) <= 0) return board;
    const obstacles = await obstaclesTo(project, board, approvedReady(board), workflows, choices);
    await launch(project, (now) => {
      noteObstacles(approvedReady(now), obstacles);
      return fillSlots(project, now, workflows);
    });
  } catch (error) {
    const refusal = refusalOf(error);
    if (!refusal) throw error;
    const cause = { kind: 'refused' as const, detail: wordRefusal(refusal) };
    await store.update((now) => halt(now, { reason: 'trouble', cause, at: Date.now() }));
  }
  return store.read();
}

function fillSlots(project: Project, board: Board, workflows: Workflow[]): LiveRun[] {
  const { autopilot } = board;
  if (!autopilot?.on) return [];
  const act = { who: JUNRO, at: Date.now() };
  const started: LiveRun[] = [];
  for (const card of batchOf(project, board, workflows, autopilot.choices).start) {
    const cause = repeatedFault(board, autopilot);
    const reason = cause ? 'trouble' : spentBudget(board, autopilot);
    if (reason) {
      halt(board, { reason, cause, at: act.at });
      break;
    }
    autopilot.runs++;
    started.push(claim(board, card, { ...runStartFor(card, workflows, autopilot.choices), auto: true }, act));
  }
  if (autopilot.untilIdle && !liveRuns(board).some(({ run }) => hasRunner(run))) autopilot.on = false;
  return started;
}

export const approvedReady = (board: Board): Card[] =>
  grouped(board).ready.flatMap(({ card }) => (card.unapproved ? [] : card));

/** What would start now, of `cards` or else of all that are ready and approved, and what would be held back. */
export function batchOf(
  project: Project,
  board: Board,
  workflows: readonly Workflow[],
  { parallel }: Pick<RunChoices, 'parallel'>,
  cards = approvedReady(board),
): Batch {
  const readOnly = new Set(workflows.filter(({ edits }) => !edits).map(({ name }) => name));
  const edits = (card: Card): boolean => !readOnly.has(workflowOf(card));
  return pickBatch(board, cards, { parallel, git: project.git, edits });
}

import type { Board } from '../../core/board/board';
import { type Card, workflowOf } from '../../core/board/card';
import { cardsIn } from '../../core/board/groups';
import { JUNRO } from '../../core/board/journal';
import { refusalOf } from '../../core/refusal';
import type { Limit } from '../../core/run/autopilot';
import {
  type Batch,
  freeSlots,
  type HeldBack,
  pickBatch,
  repeatedFault,
  type Slots,
  spentBudget,
} from '../../core/run/batch';
import { claim, halt, hasRunners, type LiveRun, liveRuns } from '../../core/run/lifecycle';
import { waitsOf } from '../../core/run/limits';
import type { Workflow } from '../../core/workflow/workflow';
import { notifyPerson } from '../attention/notify';
import { loadWorkflows } from '../config/workflows';
import type { Project } from '../project';
import { wordRefusal } from '../wording/refusal';
import { autoStartFor, heldByLimits } from './auto-start';
import { launch } from './launch';
import { noteObstacles, obstaclesTo } from './obstacles';
import { recover } from './recover';
import { ensureWaker } from './waker';

/**
 * The one step that keeps the route moving: it ends runs whose holder has died and, if autopilot is on, starts
 * whatever has become ready. Any process may call it at any time. Returns the board as it then stands.
 */
export async function dispatch(project: Project): Promise<Board> {
  // Inside an agent's run, a new runner would inherit that agent's sandbox.
  if (process.env.JUNRO_RUN) return project.store.read();
  if (project.cannotStart) return recover(project);
  const board = await startReady(project, await recover(project));
  await ensureWaker(project, board);
  await notifyPerson(project, board);
  return board;
}

async function startReady(project: Project, board: Board): Promise<Board> {
  const { store } = project;
  if (!board.autopilot?.on) return board;
  try {
    const workflows = await loadWorkflows(project.root);
    const { choices } = board.autopilot;
    if (freeSlots(board, choices) <= 0) return board;
    const { ready, held } = queueOf(board, workflows, Date.now());
    // With nothing to start, only the end of the last run changes anything.
    if (ready.length === 0 && (held.size > 0 || hasRunners(board))) return board;
    const obstacles = await obstaclesTo(project, board, ready, workflows, choices);
    await launch(project, (now) => {
      noteObstacles(
        approvedReady(now).filter(({ id }) => !held.has(id)),
        obstacles,
      );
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

/** Autopilot's cards: those that may start, and those that wait for a limit. */
function queueOf(
  board: Board,
  workflows: readonly Workflow[],
  now: number,
  cards = approvedReady(board),
): { ready: Card[]; held: Map<string, Limit> } {
  const held = heldByLimits(board, workflows, cards, now);
  return { ready: cards.filter(({ id }) => !held.has(id)), held };
}

function fillSlots(project: Project, board: Board, workflows: Workflow[]): LiveRun[] {
  const { autopilot } = board;
  if (!autopilot?.on) return [];
  const act = { who: JUNRO, at: Date.now() };
  const { ready, held } = queueOf(board, workflows, act.at);
  const started: LiveRun[] = [];
  for (const card of batchOf(project, board, workflows, autopilot.choices, ready).start) {
    const cause = repeatedFault(autopilot);
    const reason = cause ? 'trouble' : spentBudget(board, autopilot);
    // A live run may yet meet a limit, and give its place in the budget back.
    if (reason === 'runs' && liveRuns(board).some(({ run }) => run.auto)) break;
    if (reason) {
      halt(board, { reason, cause, at: act.at });
      break;
    }
    autopilot.runs++;
    const start = autoStartFor(card, workflows, autopilot.choices, waitsOf(board, act.at));
    started.push(claim(board, card, start, act));
  }
  if (autopilot.untilIdle && held.size === 0 && !hasRunners(board)) autopilot.on = false;
  return started;
}

export const approvedReady = (board: Board): Card[] =>
  cardsIn(board, 'ready').filter((card) => !card.unapproved);

/** What would start now, of `cards` or else of all that are ready and approved, and what would be held back. */
export function batchOf(
  project: Project,
  board: Board,
  workflows: readonly Workflow[],
  { parallel, engine }: Slots,
  cards = approvedReady(board),
): Batch {
  const readOnly = new Set(workflows.filter(({ edits }) => !edits).map(({ name }) => name));
  const edits = (card: Card): boolean => !readOnly.has(workflowOf(card));
  return pickBatch(board, cards, { parallel, engine, git: project.git, edits });
}

/** Why those of these ready cards that are held back do not start. */
export function heldBackOf(
  project: Project,
  board: Board,
  workflows: readonly Workflow[],
  choices: Slots,
  cards = approvedReady(board),
): HeldBack[] {
  const { ready, held } = queueOf(board, workflows, Date.now(), cards);
  return [
    ...batchOf(project, board, workflows, choices, ready).heldBack,
    ...[...held].map(([id, limit]) => ({ id, why: 'limit' as const, limit })),
  ];
}

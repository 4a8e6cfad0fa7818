import { dropSeenFromDigest } from '../../core/attention/digest';
import { type Board, cardsOf } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { grouped } from '../../core/board/groups';
import { PERSON, record } from '../../core/board/journal';
import { refuse } from '../../core/refusal';
import type { Budget, RunChoices } from '../../core/run/autopilot';
import type { Batch, HeldBack } from '../../core/run/batch';
import { claim, type LiveRun, requireReady, type RunStart } from '../../core/run/lifecycle';
import { forgetLimits } from '../../core/run/limits';
import { unseenFilesOnce } from '../attention/mention';
import { loadWorkflows } from '../config/workflows';
import type { Project } from '../project';
import { wordRefusal } from '../wording/refusal';
import { approvedReady, batchOf, dispatch } from './dispatch';
import { launch, runStartFor } from './launch';
import { noteObstacles, type Obstacles, obstaclesTo } from './obstacles';
import { requireStartable, type Start } from './preflight';
import { recover } from './recover';
import { withinSlots } from './slots';

export interface Sent {
  started: LiveRun[];
  heldBack: HeldBack[];
  /** Uncommitted files that the agents will not see. Given once. */
  unseenFiles: string[];
}

/**
 * Starts the ready batch, or those of `ids` for which there is a slot, in rank order. `prepare` changes the board
 * in the same transaction, so that a refusal undoes it and autopilot cannot come in between.
 */
export async function sendCards(
  project: Project,
  chosen: RunChoices,
  ids?: string[],
  who = PERSON,
  prepare?: (board: Board) => void,
): Promise<Sent> {
  const choices = await withinSlots(project, chosen);
  const workflows = await loadWorkflows(project.root);
  const candidatesOn = (board: Board): Card[] => {
    prepare?.(board);
    if (!ids) return approvedReady(board);
    const wanted = new Set(cardsOf(board, ids));
    wanted.forEach((card) => requireReady(board, card));
    return board.cards.filter((card) => wanted.has(card));
  };
  const read = await recover(project);
  // `prepare` may reopen a finished card, and those are frozen in a board that is only read.
  const copy = prepare ? structuredClone(read) : read;
  const candidates = candidatesOn(copy);
  const obstacles = await obstaclesTo(project, copy, candidates, workflows, choices);
  const batchOn = (board: Board, cards: Card[]): Batch => {
    noteObstacles(cards, obstacles);
    return batchOf(project, board, workflows, choices, cards);
  };
  const startFor = (card: Card): RunStart => runStartFor(card, workflows, choices);
  await requireStartable(project, batchOn(copy, candidates).start.map(startFor));
  await refuseIfAllObstructed(project, candidates, obstacles);

  let heldBack: HeldBack[] = [];
  const started = await launch(project, (board) => {
    const batch = batchOn(board, candidatesOn(board));
    heldBack = batch.heldBack;
    if (batch.start.length > 0) {
      board.halt = undefined;
      // The person may know better: they may have bought more, or changed their account.
      if (who === PERSON) forgetLimits(board, choices.engine);
      if (who === PERSON && !board.autopilot?.on) dropSeenFromDigest(board);
    }
    return batch.start.map((card) => claim(board, card, startFor(card), { who, at: Date.now() }));
  });
  const unseenFiles = started.some(({ run }) => run.edits) ? await unseenFilesOnce(project) : [];
  return { started, heldBack, unseenFiles };
}

async function refuseIfAllObstructed({ store }: Project, cards: Card[], obstacles: Obstacles): Promise<void> {
  const [first] = obstacles;
  if (!first || obstacles.size < cards.length) return;
  await store.update((board) =>
    noteObstacles(
      board.cards.filter(({ id, status }) => obstacles.has(id) && status === 'open'),
      obstacles,
    ),
  );
  refuse({ kind: 'cannot-start', id: first[0], detail: wordRefusal(first[1]) });
}

const anyRunsOf = (agents: string[], engine?: string): Start[] =>
  agents.map((agent) => ({ agent, engine, edits: false, mode: 'supervised' }));

/** Refuses unless each of these agents could start a card. */
export const requireAgents = (project: Project, agents: string[], engine?: string): Promise<void> =>
  requireStartable(project, anyRunsOf(agents, engine));

/** Switches autopilot on with a fresh budget. A wait that stands is kept. Returns the uncommitted files to mention, if any. */
export async function startAutopilot(
  project: Project,
  chosen: RunChoices,
  budget: Budget,
  untilIdle = false,
): Promise<string[]> {
  const choices = await withinSlots(project, chosen);
  const workflows = await loadWorkflows(project.root);
  const copy = await recover(project);
  const { ready, blocked } = grouped(copy);
  const cards = [...ready, ...blocked].flatMap(({ card }) => (card.unapproved ? [] : card));
  const obstacles = await obstaclesTo(project, copy, cards, workflows, choices);
  await refuseIfAllObstructed(project, cards, obstacles);
  const starts = cards.flatMap((card) =>
    obstacles.has(card.id) ? [] : runStartFor(card, workflows, choices),
  );
  const others = [...(starts.length > 0 ? [] : [choices.agent]), ...(choices.fallback ?? [])];
  await requireStartable(project, [...starts, ...anyRunsOf(others, choices.engine)]);
  await project.store.update((board) => {
    const act = { who: PERSON, at: Date.now() };
    board.autopilot = { on: true, since: act.at, choices, budget, untilIdle, runs: 0, costUsd: 0 };
    board.halt = undefined;
    for (const limit of board.limits ?? []) limit.times = 0;
    dropSeenFromDigest(board);
    record(board, act, 'autopilot-on', []);
  });
  await dispatch(project);
  return starts.some(({ edits }) => edits) ? unseenFilesOnce(project) : [];
}

/** Changes what a running autopilot goes by. Live runs go on as they began, and what it has spent still counts. */
export async function adjustAutopilot(
  project: Project,
  choices: Partial<RunChoices>,
  budget: Partial<Budget>,
): Promise<void> {
  const { autopilot: before } = await project.store.read();
  if (!before?.on) return;
  const next = await withinSlots(project, { ...before.choices, ...choices });
  const { agent, fallback = [] } = next.engine === before.choices.engine ? choices : next;
  const agents = [...(agent ? [agent] : []), ...fallback];
  if (agents.length > 0) await requireAgents(project, agents, next.engine);
  await project.store.update(({ autopilot }) => {
    if (!autopilot?.on) return;
    Object.assign(autopilot.choices, choices, { parallel: next.parallel });
    Object.assign(autopilot.budget, budget);
  });
  await dispatch(project);
}

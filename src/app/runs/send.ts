import { requireAgent } from '../../agents/probe';
import { resolveAgent } from '../../agents/registry';
import { type Board, cardsOf } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { grouped } from '../../core/board/groups';
import { PERSON, record } from '../../core/board/journal';
import type { Budget, RunChoices } from '../../core/run/autopilot';
import type { Batch, HeldBack } from '../../core/run/batch';
import { claim, type LiveRun, requireReady, type RunStart } from '../../core/run/lifecycle';
import { requireCommittable } from '../../git/checkout';
import { requireLandedFree } from '../../git/landed';
import { unseenFilesOnce } from '../attention/mention';
import { loadConfig } from '../config/config';
import { loadWorkflows } from '../config/workflows';
import { footingOf } from '../landing/base';
import type { Project } from '../project';
import { batchOf, dispatch } from './dispatch';
import { launch, runStartFor } from './launch';
import { recover } from './recover';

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
  choices: RunChoices,
  ids?: string[],
  who = PERSON,
  prepare?: (board: Board) => void,
): Promise<Sent> {
  const workflows = await loadWorkflows(project.root);
  const batchFor = (board: Board): Batch => {
    prepare?.(board);
    const wanted = new Set(ids && cardsOf(board, ids));
    wanted.forEach((card) => requireReady(board, card));
    return batchOf(project, board, workflows, choices, ids && board.cards.filter((card) => wanted.has(card)));
  };
  const startFor = (card: Card): RunStart => runStartFor(card, workflows, choices);
  await requireStartable(project, batchFor(await recover(project)).start.map(startFor));
  let heldBack: HeldBack[] = [];
  const started = await launch(project, (board) => {
    const batch = batchFor(board);
    heldBack = batch.heldBack;
    if (batch.start.length > 0) board.halt = undefined;
    return batch.start.map((card) => claim(board, card, startFor(card), { who, at: Date.now() }));
  });
  const unseenFiles = started.some(({ run }) => run.edits) ? await unseenFilesOnce(project) : [];
  return { started, heldBack, unseenFiles };
}

/** Switches autopilot on with a fresh budget. Returns the uncommitted files to mention, if any. */
export async function startAutopilot(
  project: Project,
  choices: RunChoices,
  budget: Budget,
  untilIdle = false,
): Promise<string[]> {
  const workflows = await loadWorkflows(project.root);
  const { ready, blocked } = grouped(await recover(project));
  const starts = [...ready, ...blocked].flatMap(({ card }) =>
    card.unapproved ? [] : runStartFor(card, workflows, choices),
  );
  await requireStartable(
    project,
    starts.length > 0 ? starts : [{ ...choices, edits: false, mode: 'supervised' }],
  );
  await project.store.update((board) => {
    const act = { who: PERSON, at: Date.now() };
    board.autopilot = { on: true, since: act.at, choices, budget, untilIdle, runs: 0, costUsd: 0 };
    board.halt = undefined;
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
  if (!(await project.store.read()).autopilot?.on) return;
  if (choices.agent)
    await requireStartable(project, [{ agent: choices.agent, edits: false, mode: 'supervised' }]);
  await project.store.update(({ autopilot }) => {
    if (!autopilot?.on) return;
    Object.assign(autopilot.choices, choices);
    Object.assign(autopilot.budget, budget);
  });
  await dispatch(project);
}

/** Refuses, before anything is claimed, whatever would make these runs fail through no fault of their cards. */
export async function requireStartable(
  project: Project,
  starts: Pick<RunStart, 'agent' | 'edits' | 'mode'>[],
): Promise<void> {
  const { agents } = await loadConfig(project.root);
  const names = new Set(starts.filter(({ mode }) => mode === 'supervised').map(({ agent }) => agent));
  for (const name of names) await requireAgent(resolveAgent(name, agents), project.root);
  if (!project.git || !starts.some(({ edits }) => edits)) return;
  await requireCommittable(project.root);
  await requireLandedFree(project.root);
  await footingOf(project, await project.store.read());
}

import { writeFile } from 'node:fs/promises';
import { type Board, cardOf } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { agentNamed } from '../../core/board/journal';
import { refuse } from '../../core/refusal';
import { DEFAULTS } from '../../core/run/autopilot';
import { claim, type LiveRun, liveRunOf, type RunStart } from '../../core/run/lifecycle';
import { hasRunner, type Run } from '../../core/run/run';
import { cardFolder } from '../../git/card-folder';
import { identify } from '../../process/identity';
import { currentBoard } from '../change';
import { loadWorkflows } from '../config/workflows';
import type { Project } from '../project';
import { approvedReady } from './dispatch';
import { launch, runStartFor } from './launch';
import { requireStartable } from './preflight';
import { runFile } from './run-files';
import { waitUntil } from './wait';

// Work that is done outside a runner: by a client that claims a card, or by the person in an agent's own session.

function cardToClaim(board: Board, id?: string): Card {
  if (id !== undefined) return cardOf(board, id);
  return approvedReady(board)[0] ?? refuse({ kind: 'nothing-ready' });
}

async function claimer(
  project: Project,
  name: string,
): Promise<(board: Board, id?: string, more?: Partial<RunStart>) => LiveRun> {
  const workflows = await loadWorkflows(project.root);
  return (board, id, more) => {
    const card = cardToClaim(board, id);
    const start = {
      ...runStartFor(card, workflows, DEFAULTS),
      agent: name,
      model: undefined,
      mode: 'claimed' as const,
      ...more,
    };
    return claim(board, card, start, { who: agentNamed(name), at: Date.now() });
  };
}

/** Marks a card as taken and nothing more. The claim lasts until the card is marked done, reopened or stopped. */
export async function claimCard(project: Project, name: string, id?: string): Promise<LiveRun> {
  const take = await claimer(project, name);
  await currentBoard(project);
  return project.store.update((board) => take(board, id));
}

/** Claims a card for as long as this process lives, and starts a runner to make its worktree ready. */
export async function claimAndOpen(project: Project, name: string, id?: string): Promise<LiveRun> {
  const take = await claimer(project, name);
  const handBack = { mode: 'claimed' as const, holder: await identify(process.pid) };
  await requireStartable(project, [take(await currentBoard(project), id).run]);
  const [live] = await launch(project, (board) => [take(board, id, { mode: 'opening', handBack })]);
  return live;
}

function submittable(board: Board, runId: string): LiveRun {
  const { card, run } = liveRunOf(board, runId);
  if (hasRunner(run)) refuse({ kind: 'still-running', id: card.id });
  if (run.mode === 'claimed' && !run.holder) refuse({ kind: 'plain-claim', id: card.id });
  return { card, run };
}

/**
 * Puts the work of a held run through checks and landing, with `answer` as its report. If they fail, whoever
 * held the run gets it back, with the failure as its `cause`.
 */
export async function submitRun(project: Project, runId: string, answer?: string): Promise<LiveRun> {
  const held = submittable(await project.store.read(), runId);
  if (answer) await writeFile(runFile(project, runId, 'report.md'), answer);
  else if (!held.run.edits) refuse({ kind: 'answer-needed', id: held.card.id });
  const [live] = await launch(project, (board) => {
    const { card, run } = submittable(board, runId);
    run.handBack = { mode: run.mode === 'interactive' ? run.mode : 'claimed', holder: run.holder };
    Object.assign(run, {
      mode: 'submitted',
      stage: 'prepare',
      step: 'checks',
      cause: undefined,
    } satisfies Partial<Run>);
    return [{ card, run }];
  });
  return live;
}

/** The card and the run as they are once the run has ended or been handed back, or once `signal` aborts. */
export async function untilRunnerIsDone(
  project: Project,
  { card, run: { id } }: LiveRun,
  signal?: AbortSignal,
): Promise<LiveRun> {
  const find = (board: Board): LiveRun => {
    const now = cardOf(board, card.id);
    return { card: now, run: now.runs.find((each) => each.id === id) ?? refuse({ kind: 'stale-run', id }) };
  };
  const ifDone = (live: LiveRun): LiveRun | undefined =>
    live.run.outcome || !hasRunner(live.run) ? live : undefined;
  return (
    (await waitUntil(project, (board) => ifDone(find(board)), signal)) ?? find(await project.store.read())
  );
}

/** Where a held run's work is to be done. */
export const folderOf = (project: Project, { card, run }: LiveRun): string =>
  project.git && run.edits ? cardFolder(project.root, card.id) : project.root;

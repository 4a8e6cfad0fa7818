import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Board, cardsOf } from '../../core/board/board';
import { liveRun } from '../../core/board/card';
import { PERSON, record } from '../../core/board/journal';
import { refuse } from '../../core/refusal';
import { findLiveRun, liveRuns } from '../../core/run/lifecycle';
import { hasRunner, isWithPerson, type Run } from '../../core/run/run';
import { liveness } from '../../process/identity';
import { sendSignal } from '../../process/tree';
import { notifyPerson } from '../attention/notify';
import type { Project } from '../project';
import { dispatch } from './dispatch';
import { endRunForHolder } from './recover';
import { runFile } from './run-files';
import { waitUntil } from './wait';

const PATIENCE_MS = 10_000;

/** Ends the cards' runs with their whole process trees, keeps the work, and resolves when they have ended. */
export async function stopCards(project: Project, ids: string[]): Promise<void> {
  const cards = cardsOf(await project.store.read(), ids);
  const runs = cards.map((card) => liveRun(card) ?? refuse({ kind: 'not-running', id: card.id }));
  await Promise.all(runs.map((run) => stopRun(project, run)));
  await dispatch(project);
}

/** Also switches autopilot off. A card that the person has taken over stays with them. Returns the ids of the cards that were running. */
export async function stopAll(project: Project): Promise<string[]> {
  await stopAutopilot(project);
  const live = liveRuns(await project.store.read()).filter(({ run }) => !isWithPerson(run));
  await Promise.all(live.map(({ run }) => stopRun(project, run)));
  return live.map(({ card }) => card.id);
}

/** Runs in progress go on; no more are started. */
export async function stopAutopilot(project: Project): Promise<void> {
  await project.store.update((board) => {
    if (!board.autopilot?.on) return;
    board.autopilot.on = false;
    record(board, { who: PERSON, at: Date.now() }, 'autopilot-off', []);
  });
  await notifyPerson(project, await project.store.read());
}

export async function stopRun(project: Project, { id }: Run): Promise<void> {
  const find = (board: Board): Run | undefined => findLiveRun(board, id)?.run;
  const runnerless = (run?: Run): boolean => !run || !hasRunner(run);
  // A file, not a signal: Windows has none to catch, and the runner may be in another container.
  const flag = runFile(project, id, 'stop');
  await mkdir(dirname(flag), { recursive: true });
  await writeFile(flag, '');
  await waitUntil(project, (board) => runnerless(find(board)), AbortSignal.timeout(PATIENCE_MS));
  const run = find(await project.store.read());
  if (!run) return;
  if (run.holder?.runner && (await liveness(run.holder)) === 'alive') sendSignal(run.holder.pid, 'SIGKILL');
  await endRunForHolder(project, run, { outcome: 'interrupted', cause: { kind: 'stopped' } });
}

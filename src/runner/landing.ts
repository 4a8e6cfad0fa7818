import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Base, currentBase } from '../app/landing/base';
import { withLandingLock } from '../app/landing/landing-lock';
import { dispatch } from '../app/runs/dispatch';
import { waitUntil } from '../app/runs/wait';
import { liveRunOf } from '../core/run/lifecycle';
import type { Setback } from '../core/run/stages';
import { expectsMore, hasTurn, joinQueue, showPlaces, trainOn } from '../core/run/train';
import { hasLanded, moveLanded } from '../git/landed';
import { carry } from '../git/merge';
import { watchFile } from '../store/watch';
import { type Job, logStep, updateRun } from './job';
import { runTrain } from './train';

/** Hears of each newer base, with the commit on it unless that conflicts, and checks it. */
type OnMove = (commit: string, base: Base) => Promise<Setback | undefined>;

/** A run that just misses a train loses a whole run of the checks, so the train waits this share of one for it. */
const BOARDING_SHARE = 0.25;

/** Lands a commit whose checks took `checkMs`, in a train with the other runs that wait or else alone. */
export async function landCommit(
  job: Job,
  checked: string,
  on: Base,
  checkMs: number,
  onMove: OnMove,
): Promise<Setback | undefined> {
  const { project } = job;
  const departure = AbortSignal.timeout(Math.round(checkMs * BOARDING_SHARE));
  job.run = await project.store.update((board) => joinQueue(board, job.run.id, checked));
  try {
    if (job.run.ticket?.waits) {
      logStep(job, 'queued');
      await dispatch(project);
    }
    while (await waitForTurn(job)) {
      logStep(job, 'landing');
      const base = await currentBase(job, true);
      // A commit that is still on the newest base has nothing to wait for.
      if (base.commit === on.commit) return await landAlone(job, checked, on, base, onMove);
      await giveUpSlot(job);
      await waitUntil(project, (board) => job.signal.aborted || !expectsMore(board), departure);
      job.signal.throwIfAborted();
      const train = trainOn(await project.store.read());
      if (train.length < 2) return await landAlone(job, checked, on, base, onMove);
      await runTrain(job, train, base);
      await wakeQueue(job);
    }
    return undefined;
  } finally {
    await leaveQueue(job);
  }
}

/** The first in the queue needs no agent either while it is checked again. */
async function giveUpSlot(job: Job): Promise<void> {
  const { ticket } = job.run;
  if (!ticket || ticket.waits) return;
  await updateRun(job, {}, (board) => {
    Object.assign(liveRunOf(board, job.run.id).run.ticket ?? {}, { waits: true });
  });
  await dispatch(job.project);
}

/** The runs in the queue watch this file. The board changes far more often than the queue moves. */
const bellOf = ({ project }: Job): string => join(project.store.folder, 'queue-moved');
const wakeQueue = (job: Job): Promise<void> => writeFile(bellOf(job), job.run.id).catch(() => undefined);

/** False if a train has landed the run's commit meanwhile. */
async function waitForTurn(job: Job): Promise<boolean> {
  const { project, signal } = job;
  let place = 1;
  const run = await waitUntil(
    project,
    (board) => {
      const { run: now } = liveRunOf(board, job.run.id);
      place = now.ticket?.place ?? 1;
      return now.ticket?.landed || hasTurn(board, now.id) ? now : undefined;
    },
    signal,
    // A runner that dies wakes nobody. The next in line looks each second, and those behind it less often.
    { watch: (onChange) => watchFile(bellOf(job), onChange), ticks: () => place - 1 },
  );
  signal.throwIfAborted();
  if (run?.ticket?.landed || (run?.commit && (await hasLanded(project.root, run.commit)))) return false;
  // The run ahead may have died without passing on its place.
  if (run?.step !== 'landing') await project.store.update((board) => showPlaces(board, []));
  return true;
}

async function landAlone(
  job: Job,
  checked: string,
  on: Base,
  newest: Base,
  onMove: OnMove,
): Promise<Setback | undefined> {
  const { root } = job.project;
  for (let [commit, parent, base] = [checked, on.commit, newest]; ; base = await currentBase(job, true)) {
    if (base.commit === parent) {
      await updateRun(job, { commit });
      job.signal.throwIfAborted();
      if (await moveLanded(root, base.landed, commit)) return undefined;
      continue;
    }
    const carried = await carry(root, commit, base.commit);
    const setback = await onMove('commit' in carried ? carried.commit : '', base);
    if ('conflicts' in carried) return { kind: 'conflict', files: carried.conflicts };
    if (setback) return setback;
    [commit, parent] = [carried.commit, base.commit];
  }
}

async function leaveQueue(job: Job): Promise<void> {
  job.run = await withLandingLock(job.project, () =>
    job.project.store.update((board) => {
      const { run } = liveRunOf(board, job.run.id);
      Object.assign(run, { ticket: undefined, step: 'landing' });
      showPlaces(board);
      return run;
    }),
  );
  await wakeQueue(job);
}

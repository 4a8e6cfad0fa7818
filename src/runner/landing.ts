import { type Base, currentBase } from '../app/landing/base';
import { withLandingLock } from '../app/landing/landing-lock';
import { dispatch } from '../app/runs/dispatch';
import { waitUntil } from '../app/runs/wait';
import { liveRunOf } from '../core/run/lifecycle';
import type { Setback } from '../core/run/stages';
import { hasTurn, joinQueue, showPlaces, trainOn } from '../core/run/train';
import { hasLanded, moveLanded } from '../git/landed';
import { carry } from '../git/merge';
import { type Job, logStep, updateRun } from './job';
import { runTrain } from './train';

/** Hears of each newer base, with the commit on it unless that conflicts, and checks it. */
type OnMove = (commit: string, base: Base) => Promise<Setback | undefined>;

/** Lands a checked commit, in a train with the other runs that wait or else alone. */
export async function landCommit(
  job: Job,
  checked: string,
  on: Base,
  onMove: OnMove,
): Promise<Setback | undefined> {
  const { project } = job;
  job.run = await project.store.update((board) => joinQueue(board, job.run.id, checked));
  try {
    if (job.run.ticket?.waits) {
      logStep(job, 'queued');
      await dispatch(project);
    }
    while (await waitForTurn(job)) {
      logStep(job, 'landing');
      const base = await currentBase(job, true);
      const train = trainOn(await project.store.read());
      // A commit that is still on the newest base has nothing to wait for.
      if (train.length < 2 || base.commit === on.commit) return await landAlone(job, checked, on, onMove);
      await runTrain(job, train, base);
    }
    return undefined;
  } finally {
    await leaveQueue(job);
  }
}

/** False if a train has landed the run's commit meanwhile. */
async function waitForTurn(job: Job): Promise<boolean> {
  const { project, signal } = job;
  const run = await waitUntil(
    project,
    (board) => {
      const { run: now } = liveRunOf(board, job.run.id);
      return now.ticket?.landed || hasTurn(board, now.id) ? now : undefined;
    },
    signal,
  );
  signal.throwIfAborted();
  if (run?.ticket?.landed || (run?.commit && (await hasLanded(project.root, run.commit)))) return false;
  // The run ahead may have died without passing on its place.
  if (run?.step !== 'landing') await project.store.update((board) => showPlaces(board, []));
  return true;
}

async function landAlone(job: Job, checked: string, on: Base, onMove: OnMove): Promise<Setback | undefined> {
  const { root } = job.project;
  for (let [commit, parent] = [checked, on.commit]; ;) {
    const base = await currentBase(job, true);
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
}

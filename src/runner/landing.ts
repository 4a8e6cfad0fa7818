import { type Base, currentBase } from '../app/landing/base';
import { waitUntil } from '../app/runs/wait';
import type { Board } from '../core/board/board';
import { liveRunOf, liveRuns } from '../core/run/lifecycle';
import type { Run } from '../core/run/run';
import type { Setback } from '../core/run/stages';
import { moveLanded } from '../git/landed';
import { carry } from '../git/merge';
import { type Job, logStep, updateRun } from './job';

/** Lands a checked commit. `onMove` hears of each newer base, with the commit on it unless that conflicts, and checks it. */
export async function landCommit(
  job: Job,
  checked: string,
  on: Base,
  onMove: (commit: string, base: Base) => Promise<Setback | undefined>,
): Promise<Setback | undefined> {
  const { root } = job.project;
  await takeLandingTurn(job);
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

/** One run lands at a time. The turn is nothing but that run's step, so it ends with the run, however that ends. */
async function takeLandingTurn(job: Job): Promise<void> {
  const isFree = (board: Board): boolean => !liveRuns(board).some(({ run }) => run.step === 'landing');
  const take = (board: Board): Run => {
    const step = isFree(board) ? 'landing' : 'queued';
    return Object.assign(liveRunOf(board, job.run.id).run, { step });
  };
  for (let first = true; ; first = false) {
    job.run = await job.project.store.update(take);
    if (job.run.step === 'landing') return logStep(job, 'landing');
    if (first) logStep(job, 'queued');
    await waitUntil(job.project, isFree, job.signal);
    job.signal.throwIfAborted();
  }
}

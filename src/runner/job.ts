import { replaceFile } from '../app/replace-file';
import type { Assignment } from '../app/runs/agent-task';
import { runFile } from '../app/runs/run-files';
import type { Board } from '../core/board/board';
import type { Proof } from '../core/review/proof';
import { liveRunOf } from '../core/run/lifecycle';
import type { Run, Step } from '../core/run/run';
import { identify } from '../process/identity';
import type { Log } from './log';

/** The one run that this process supervises. */
export interface Job extends Assignment {
  log: Log;
  /** Aborts when the person stops the run. */
  signal: AbortSignal;
}

/** Refuses once the run has been ended by someone else, which ends this runner too. */
export async function updateRun(
  job: Job,
  fields: Partial<Run>,
  also?: (board: Board) => void,
): Promise<void> {
  job.run = await job.project.store.update((board) => {
    also?.(board);
    return Object.assign(liveRunOf(board, job.run.id).run, fields);
  });
}

export const updateProof = (job: Job, changes: Partial<Proof>, fields: Partial<Run> = {}): Promise<void> =>
  updateRun(job, { ...fields, proof: { conditions: [], ...job.run.proof, ...changes } });

export async function showStep(job: Job, step: Step, fields: Partial<Run> = {}): Promise<void> {
  job.signal.throwIfAborted();
  await updateRun(job, { ...fields, step });
  logStep(job, step);
}

export function logStep({ log, run }: Job, step: Step): void {
  log({ type: 'step', step, attempt: run.attempt, attempts: run.attempts });
}

/** Notes the child on disk, so that whoever finds this runner dead can end it. */
export function noteChild(job: Job, pid: number): void {
  const file = runFile(job.project, job.run.id, 'child.json');
  identify(pid)
    .then((child) => child && replaceFile(file, JSON.stringify(child)))
    .catch(() => undefined);
}

import type { CommandContext } from '../app/checking/commands';
import type { Engine } from '../app/config/config';
import type { Project } from '../app/project';
import { replaceFile } from '../app/replace-file';
import type { Assignment } from '../app/runs/agent-task';
import { runFile } from '../app/runs/run-files';
import type { Board } from '../core/board/board';
import type { Flag, Proof } from '../core/review/proof';
import { liveRunOf } from '../core/run/lifecycle';
import type { Run, Step } from '../core/run/run';
import { identify } from '../process/identity';

export const FILES_KEPT = 30;

/** The one run that this process supervises. Its signal aborts when the person stops the run. */
export type Job = Assignment & CommandContext & { engine?: Engine; deferred?: Partial<Run> };

/** Refuses if another process has ended the run, and that refusal ends this runner too. */
export async function updateRun(
  job: Job,
  fields: Partial<Run>,
  also?: (board: Board) => void,
): Promise<void> {
  job.run = await job.project.store.update((board) => {
    also?.(board);
    return Object.assign(liveRunOf(board, job.run.id).run, job.deferred, fields);
  });
  job.deferred = undefined;
}

/** For what a stage finds at its end. It is saved with the next change, at the latest when the stage is over. */
export function deferUpdate(job: Job, fields: Partial<Run>): void {
  job.deferred = { ...job.deferred, ...fields };
  job.run = { ...job.run, ...fields };
}

export const updateProof = (job: Job, changes: Partial<Proof>): Promise<void> =>
  updateRun(job, { proof: { conditions: [], ...job.run.proof, ...changes } });

/** Nothing is written when there is nothing to flag. */
export async function addFlag(job: Job, { kind, items, folder }: Flag): Promise<void> {
  if (items.length === 0) return;
  const { flags = [] } = job.run;
  const all = [...new Set([...(flags.find((flag) => flag.kind === kind)?.items ?? []), ...items])];
  await updateRun(job, {
    flags: [...flags.filter((flag) => flag.kind !== kind), { kind, items: all.slice(0, FILES_KEPT), folder }],
  });
}

export async function showStep(job: Job, step: Step, fields: Partial<Run> = {}): Promise<void> {
  job.signal.throwIfAborted();
  await updateRun(job, { ...fields, step });
  logStep(job, step);
}

export function logStep({ log, run }: Job, step: Step): void {
  log({ type: 'step', step, attempt: run.attempt, attempts: run.attempts });
}

/** Records the child on disk, so that recovery can end it if this runner dies. */
export function noteChild(project: Project, runId: string, pid: number): void {
  const file = runFile(project, runId, 'child.json');
  identify(pid)
    .then((child) => child && replaceFile(file, JSON.stringify(child)))
    .catch(() => undefined);
}

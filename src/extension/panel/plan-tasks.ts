// The entry point of the worker thread that `PlanWorker` starts. It cannot import `vscode`.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { openProject, type Project } from '../../app/project';
import { speakAsEnvironmentSays } from '../../app/wording/language';
import { type Refusal, refusalOf } from '../../core/refusal';
import { type Job, type PlanTasks, planTasks } from './draft-tasks';

/** Any message that the host sends to `replyTo` cancels the task. */
export interface PlanRequest {
  task: keyof PlanTasks;
  args: unknown[];
  replyTo: MessagePort;
}

/** An error loses its own fields on the way between threads, so a refusal travels beside it. */
export type PlanReply = { activity: string } | { result: unknown } | { error: unknown; refusal?: Refusal };

const { folder, programs, drafts } = workerData as { folder: string; programs: string; drafts: string };
let project: Project | undefined;

async function perform({ task, args, replyTo }: PlanRequest): Promise<PlanReply> {
  const cancelled = new AbortController();
  replyTo.once('message', () => cancelled.abort(new Error('cancelled')));
  try {
    await speakAsEnvironmentSays();
    project ??= await openProject(folder, programs);
    const onActivity = (activity: string): void => replyTo.postMessage({ activity } satisfies PlanReply);
    const tasks = planTasks as Record<typeof task, (job: Job, ...args: unknown[]) => unknown>;
    return { result: await tasks[task]({ project, drafts, signal: cancelled.signal, onActivity }, ...args) };
  } catch (error) {
    return { error, refusal: refusalOf(error) };
  }
}

parentPort?.on('message', (request: PlanRequest) => {
  void perform(request).then((reply) => request.replyTo.postMessage(reply));
});

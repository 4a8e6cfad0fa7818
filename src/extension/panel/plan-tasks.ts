// The entry point of the worker thread that `PlanWorker` starts. It cannot import `vscode`.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { draftPlan, previewDraft, saveDraft } from '../../app/cards/plans';
import { openProject, type Project } from '../../app/project';
import { speakAsEnvironmentSays } from '../../app/wording/language';
import type { Draft } from '../../core/plan/draft';
import { type DraftEdit, editDraft } from '../../core/plan/edit';
import { type Refusal, refusalOf } from '../../core/refusal';
import type { Pending } from '../../protocol/preview';
import { annotationsOf } from './preview-view';

const tasks = {
  async split(project: Project, text: string) {
    const draft = await draftPlan(project, text);
    // A board that cannot be read does not prevent a preview. Saving reports it.
    return previewDraft(project, draft).catch((error: unknown) => {
      if (refusalOf(error)) return draft;
      throw error;
    });
  },
  edit: (_: Project, draft: Draft, edit: DraftEdit) => editDraft(draft, edit),
  annotate: (_: Project, pending: Pending) => annotationsOf(pending),
  save: saveDraft,
};
export type PlanTasks = typeof tasks;

export interface PlanRequest {
  task: keyof PlanTasks;
  args: unknown[];
  replyTo: MessagePort;
}

/** An error loses its own fields on the way between threads, so a refusal travels beside it. */
export type PlanReply = { result: unknown } | { error: unknown; refusal?: Refusal };

const { folder, programs } = workerData as { folder: string; programs: string };
let project: Project | undefined;

async function perform({ task, args }: PlanRequest): Promise<PlanReply> {
  try {
    await speakAsEnvironmentSays();
    project ??= await openProject(folder, programs);
    const run = tasks[task] as (project: Project, ...args: unknown[]) => unknown;
    return { result: await run(project, ...args) };
  } catch (error) {
    return { error, refusal: refusalOf(error) };
  }
}

parentPort?.on('message', (request: PlanRequest) => {
  void perform(request).then((reply) => request.replyTo.postMessage(reply));
});

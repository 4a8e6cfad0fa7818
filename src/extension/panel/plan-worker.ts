import { once } from 'node:events';
import { join } from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import type { Project } from '../../app/project';
import { sameLanguage } from '../../app/wording/language';
import { refuse } from '../../core/refusal';
import type { PlanReply, PlanRequest, PlanTasks } from './plan-tasks';

const IDLE_MS = 60_000;

type Arguments<Task> = Task extends (project: Project, ...args: infer Rest) => unknown ? Rest : never;

/**
 * Splits, edits, compares and saves plans in a worker thread, because a large plan takes seconds.
 * The thread ends once it has been idle for a while, so closing the panel never cuts a save short.
 */
export class PlanWorker {
  private thread?: { worker: Worker; failed: AbortSignal };
  private running = 0;
  private idle?: NodeJS.Timeout;

  /** `bundles` is the folder of the built `plan-worker.js`. */
  constructor(
    private readonly project: Project,
    private readonly bundles: string,
  ) {}

  async run<Name extends keyof PlanTasks>(
    task: Name,
    ...args: Arguments<PlanTasks[Name]>
  ): Promise<Awaited<ReturnType<PlanTasks[Name]>>> {
    const { worker, failed } = (this.thread ??= this.start());
    const { port1: replies, port2: replyTo } = new MessageChannel();
    clearTimeout(this.idle);
    this.running++;
    try {
      worker.postMessage({ task, args, replyTo } satisfies PlanRequest, [replyTo]);
      const [reply] = (await once(replies, 'message', { signal: failed })) as [PlanReply];
      if ('result' in reply) return reply.result as Awaited<ReturnType<PlanTasks[Name]>>;
      if (reply.refusal) refuse(reply.refusal);
      throw reply.error;
    } catch (error) {
      throw failed.aborted ? failed.reason : error;
    } finally {
      replies.close();
      if (--this.running === 0) this.idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    }
  }

  private start(): { worker: Worker; failed: AbortSignal } {
    const { root, folder = '', programs } = this.project;
    const worker = new Worker(join(this.bundles, 'plan-worker.js'), {
      workerData: { folder: join(root, folder), programs },
      env: { ...process.env, ...sameLanguage() },
    });
    const failure = new AbortController();
    worker.on('error', (error) => {
      this.thread = undefined;
      failure.abort(error);
    });
    worker.unref();
    return { worker, failed: failure.signal };
  }

  private stop(): void {
    void this.thread?.worker.terminate();
    this.thread = undefined;
  }
}

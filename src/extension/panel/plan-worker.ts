import { on } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MessageChannel, Worker } from 'node:worker_threads';
import type { Project } from '../../app/project';
import { sameLanguage } from '../../app/wording/language';
import { refuse } from '../../core/refusal';
import type { PlanTasks } from './draft-tasks';
import type { PlanReply, PlanRequest } from './plan-tasks';

const IDLE_MS = 60_000;
const POLL_MS = 20;

type Arguments<Task> = Task extends (job: never, ...args: infer Rest) => unknown ? Rest : never;
type Result<Name extends keyof PlanTasks> = Awaited<ReturnType<PlanTasks[Name]>>;

let underWay = 0;

/** For the end of the extension. A cancelled planner's process would outlive a host that did not wait for its end. */
export async function untilPlanTasksEnd(): Promise<void> {
  while (underWay > 0) await sleep(POLL_MS);
}

/**
 * Splits, edits, compares and saves plans in a worker thread, because a large plan takes seconds.
 * The thread ends once it has been idle for a while, so closing the panel never cuts a save short.
 */
export class PlanWorker {
  private thread?: { worker: Worker; failed: AbortSignal };
  private running = 0;
  private idle?: NodeJS.Timeout;

  /** `bundles` is the folder of the built `plan-worker.js`. `drafts` is where the worker keeps unsaved drafts. */
  constructor(
    private readonly project: Project,
    private readonly bundles: string,
    readonly drafts: string,
  ) {}

  run<Name extends keyof PlanTasks>(task: Name, ...args: Arguments<PlanTasks[Name]>): Promise<Result<Name>> {
    return this.follow({}, task, ...args);
  }

  /** Runs a task that says what it is doing, and that can be cancelled. */
  async follow<Name extends keyof PlanTasks>(
    { signal, onActivity }: { signal?: AbortSignal; onActivity?: (activity: string) => void },
    task: Name,
    ...args: Arguments<PlanTasks[Name]>
  ): Promise<Result<Name>> {
    const { worker, failed } = (this.thread ??= this.start());
    const { port1: replies, port2: replyTo } = new MessageChannel();
    clearTimeout(this.idle);
    this.running++;
    underWay++;
    try {
      worker.postMessage({ task, args, replyTo } satisfies PlanRequest, [replyTo]);
      signal?.addEventListener('abort', () => replies.postMessage('cancel'));
      for await (const message of on(replies, 'message', { signal: failed })) {
        const [reply] = message as [PlanReply];
        if ('result' in reply) return reply.result as Result<Name>;
        if ('error' in reply) throw reply.refusal ? refuse(reply.refusal) : reply.error;
        onActivity?.(reply.activity);
      }
      throw failed.reason;
    } catch (error) {
      throw failed.aborted ? failed.reason : error;
    } finally {
      replies.close();
      underWay--;
      if (--this.running === 0) this.idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    }
  }

  private start(): { worker: Worker; failed: AbortSignal } {
    const { root, folder = '', programs } = this.project;
    const worker = new Worker(join(this.bundles, 'plan-worker.js'), {
      workerData: { folder: join(root, folder), programs, drafts: this.drafts },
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

import { existsSync } from 'node:fs';
import { endTree } from '../process/tree';

const POLL_MS = 100;

/** Aborts when the stop file appears or this process is asked to end, and then ends whatever the run started. */
export function stopSignal(stopFile: string, runId: string): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    if (controller.signal.aborted) return;
    controller.abort();
    // Supervised commands end themselves; this reaches a git that is waiting on a hook.
    void endTree(runId);
  };
  setInterval(() => existsSync(stopFile) && stop(), POLL_MS).unref();
  process.on('SIGTERM', stop).on('SIGINT', stop);
  return controller.signal;
}

import { existsSync } from 'node:fs';
import type { Cause } from '../core/run/run';
import { woundDown } from '../process/supervise';
import { endTree } from '../process/tree';

const POLL_MS = 100;

/**
 * Aborts when the stop file appears or this process is asked to end, and then ends whatever the run started.
 * Its reason is the run's cause: only the file is the person's doing, and a signal is usually a shutdown.
 */
export function stopSignal(stopFile: string, runId: string): AbortSignal {
  const controller = new AbortController();
  const stop = (kind: Cause['kind']): void => {
    if (controller.signal.aborted) return;
    controller.abort({ kind });
    // Supervised commands end themselves; this reaches a git that is waiting on a hook.
    void woundDown().then(() => endTree(runId));
  };
  setInterval(() => existsSync(stopFile) && stop('stopped'), POLL_MS).unref();
  for (const name of ['SIGTERM', 'SIGINT']) process.on(name, () => stop('runner-died'));
  return controller.signal;
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { Board } from '../../core/board/board';
import type { Holder } from '../../core/run/run';
import { liveness } from '../../process/identity';
import type { Project } from '../project';
import { dispatch } from './dispatch';

const TICK_MS = 1000;
const EXIT_PATIENCE_MS = 30_000;

/**
 * Resolves with the first truthy value that `test` finds, or with undefined when `signal` aborts. A dead runner
 * changes no file, so this also dispatches now and then.
 */
export async function waitUntil<T>(
  project: Project,
  test: (board: Board) => T | Promise<T>,
  signal?: AbortSignal,
): Promise<NonNullable<T> | undefined> {
  let wake = (): void => undefined;
  let due = false;
  const onChange = (): void => wake();
  const unwatch = project.store.watch(onChange);
  const timer = setInterval(() => {
    due = true;
    wake();
  }, TICK_MS);
  signal?.addEventListener('abort', onChange);
  try {
    while (!signal?.aborted) {
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const board = due ? dispatch(project) : project.store.read();
      due = false;
      const found = await test(await board);
      if (found) return found;
      await woken;
    }
    return undefined;
  } finally {
    signal?.removeEventListener('abort', onChange);
    clearInterval(timer);
    unwatch();
  }
}

/** Resolves when these processes are gone, when `signal` aborts, or after half a minute. */
export async function untilExited(holders: Holder[], signal: AbortSignal): Promise<void> {
  const deadline = Date.now() + EXIT_PATIENCE_MS;
  for (const holder of holders)
    while (!signal.aborted && Date.now() < deadline && (await liveness(holder)) === 'alive') await sleep(20);
}

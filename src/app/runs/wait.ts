import { setTimeout as sleep } from 'node:timers/promises';
import type { Board } from '../../core/board/board';
import type { Holder } from '../../core/run/run';
import { liveness } from '../../process/identity';
import type { Project } from '../project';
import { dispatch } from './dispatch';

const TICK_MS = 1000;
/** Many processes may watch one busy board, so each rests between reads for a multiple of what a read costs. */
const REST = { perRead: 15, longestMs: 300 };
const EXIT_PATIENCE_MS = 30_000;

/** For one of many that wait, and that cannot all read the board at each change and dispatch each second. */
interface Pace {
  /** Takes the place of a watch on the board. */
  watch(onChange: () => void): () => void;
  /** How many ticks go by between two dispatches. */
  ticks(): number;
}

/**
 * Resolves with the first truthy value that `test` finds, or with undefined when `signal` aborts. A dead runner
 * changes no file, so this also dispatches now and then.
 */
export async function waitUntil<T>(
  project: Project,
  test: (board: Board) => T | Promise<T>,
  signal?: AbortSignal,
  pace: Pace = { watch: (onChange) => project.store.watch(onChange), ticks: () => 1 },
): Promise<NonNullable<T> | undefined> {
  let wake = (): void => undefined;
  let [due, ticks] = [false, 0];
  const onChange = (): void => wake();
  const unwatch = pace.watch(onChange);
  const timer = setInterval(() => {
    if (++ticks < pace.ticks()) return;
    [due, ticks] = [true, 0];
    wake();
  }, TICK_MS);
  signal?.addEventListener('abort', onChange);
  try {
    while (!signal?.aborted) {
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const start = performance.now();
      const reading = due ? dispatch(project) : project.store.read();
      due = false;
      const board = await reading;
      const restMs = Math.min((performance.now() - start) * REST.perRead, REST.longestMs);
      const found = await test(board);
      if (found) return found;
      await Promise.all([woken, sleep(restMs, undefined, { signal }).catch(() => undefined)]);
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

import type { Board } from '../core/board/board';
import { dispatch } from './dispatch';
import type { Project } from './project';

const TICK_MS = 1000;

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

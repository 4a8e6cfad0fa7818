import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Runs `work` one at a time, with a rest after each. All calls made meanwhile share one further run, so a call's
 * promise settles only after a run that began later than the call.
 */
export function coalesce(work: () => Promise<void>, restMs = 0): () => Promise<void> {
  let free: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    if (next) return next;
    next = free.then(() => {
      next = undefined;
      return work();
    });
    free = next.catch(() => undefined).then(() => sleep(restMs));
    return next;
  };
}

import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough for a loaded two-core machine. Only a failing test ever waits it out. */
export const PATIENCE_MS = 45_000;
/** For a step inside `retry`. */
export const BRIEFLY = { timeout: 3000 };

/** Repeats a gesture that the workbench may drop, as it does when something else takes the focus. */
export async function retry<T>(gesture: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await gesture();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

/** A string names the whole text; a pattern may match a part. */
export function exactly(text: string | RegExp): RegExp {
  if (typeof text !== 'string') return text;
  return new RegExp(`^\\s*${text.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&')}\\s*$`);
}

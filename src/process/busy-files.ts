import { rename } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { platform } from './platform';
import type { Platform } from './platform/platform';

const TRIES = 20;

/** Windows refuses to touch a file while a reader or a virus scanner has it open, so `step` is tried for two seconds. */
export async function whenFree<T>(step: () => Promise<T>, system: Platform = platform): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await step();
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (tries === TRIES || !system.busyCodes.includes(code)) throw error;
      await sleep(10 * tries);
    }
  }
}

export const renameWhenFree = (from: string, to: string): Promise<void> => whenFree(() => rename(from, to));

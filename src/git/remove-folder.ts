import { rm } from 'node:fs/promises';
import { platform } from '../process/platform';
import { capture } from '../process/spawn';

/** Removes a folder that may hold very many files. Links are not followed. */
export async function removeFolder(folder: string): Promise<void> {
  // The system's program is several times as fast as Node, which removes whatever is left and reports any failure.
  if (platform.removeCommand) await capture(platform.removeCommand(folder), {}).catch(() => undefined);
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}

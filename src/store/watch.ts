import { type FSWatcher, watch } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';

const POLL_MS = 1000;

/**
 * Calls back after a file is replaced or grows. It watches the folder, because a watch on the file dies with
 * the first rename. The poll notices a folder that does not exist yet, and file systems that send no events.
 */
export function watchFile(file: string, onChange: () => void): () => void {
  let watcher: FSWatcher | undefined;
  let seen = 'none';
  let stopped = false;
  const look = async (): Promise<void> => {
    const now = await stat(file).then(
      ({ ino, mtimeMs, size }) => `${ino} ${mtimeMs} ${size}`,
      () => 'none',
    );
    if (stopped || now === seen) return;
    seen = now;
    onChange();
  };
  const drop = (): void => {
    watcher?.close();
    watcher = undefined;
  };
  const poll = (): void => {
    if (seen === 'none') drop();
    try {
      watcher ??= watch(dirname(file), (_, name) => name === basename(file) && onChange()).on('error', drop);
    } catch {
      // No folder yet: the next poll tries again.
    }
    void look();
  };
  const timer = setInterval(poll, POLL_MS);
  poll();
  return () => {
    stopped = true;
    clearInterval(timer);
    drop();
  };
}

import { type FileHandle, mkdir, open, readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { renameWhenFree } from '../process/busy-files';

/**
 * The right to replace a file. It is a uniquely named file in `<file>.lock/`, held by whoever is alone
 * there. The new content goes into that same file, and one rename commits and unlocks. A holder that was
 * evicted has lost its file, so it cannot commit, however long it was suspended.
 */
export interface Lock {
  /** False when the lock was lost: nothing was written, and the caller starts again. */
  commit(content: Buffer): Promise<boolean>;
  release(): Promise<void>;
}

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | null)?.code;

/** Returns undefined when the lock could not be acquired before `deadline`. */
export async function acquire(file: string, leaseMs: number, deadline: number): Promise<Lock | undefined> {
  const folder = `${file}.lock`;
  await mkdir(folder, { recursive: true });
  for (let round = 1; Date.now() < deadline; round++) {
    // Checking before writing keeps waiting processes from blocking each other.
    if ((await holders(folder)).length === 0) {
      const name = `${Date.now()}-${process.pid}-${leaseMs}-${Math.random().toString(36).slice(2)}`;
      const lock = lockOf(file, join(folder, name), await open(join(folder, name), 'wx'));
      if ((await holders(folder)).every((other) => other === name)) return lock;
      await lock.release();
    }
    await sleep(1 + Math.random() * Math.min(round * 3, 40));
  }
  return undefined;
}

/** Lists the lock's files, after evicting those whose process is dead or whose lease is over. */
async function holders(folder: string): Promise<string[]> {
  const names = await readdir(folder);
  const stale = names.filter((name) => {
    const [since = 0, pid = 0, leaseMs = 0] = name.split('-').map(Number);
    // The test is written so that a stray file, or a clock that was set back, also counts as stale.
    return !(Math.abs(Date.now() - since) < leaseMs && isAlive(pid));
  });
  await Promise.all(
    stale.map((name) => rm(join(folder, name), { force: true, recursive: true, maxRetries: 5 })),
  );
  return names.filter((name) => !stale.includes(name));
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function lockOf(file: string, path: string, handle: FileHandle): Lock {
  return {
    async commit(content) {
      await handle.writeFile(content);
      await handle.sync();
      await handle.close();
      if (!(await replace(path, file))) return false;
      await syncFolder(dirname(file));
      return true;
    },
    async release() {
      await handle.close();
      await rm(path, { force: true });
    },
  };
}

async function replace(path: string, file: string): Promise<boolean> {
  try {
    await renameWhenFree(path, file);
    return true;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return false;
    throw error;
  }
}

/** Some file systems cannot sync a folder, and that is no failure. */
export async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, 'r').catch(() => undefined);
  await handle?.sync().catch(() => undefined);
  await handle?.close();
}

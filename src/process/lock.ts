import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { renameWhenFree, whenFree } from './busy-files';
import { identify, liveness } from './identity';

// This lock is for work that takes minutes. Each contender puts a file in the lock's folder, and holds the lock if its
// file is the only one. The file names its process, so the lock is released however its holder dies.

export type Release = () => Promise<void>;

const Contender = z.object({ pid: z.number(), started: z.string(), scope: z.string() });
const POLL_MS = 50;
const BEAT_MS = 10_000;
/** A process in another container cannot be checked, so it counts as dead after this long without a heartbeat. */
const SILENT_MS = 60_000;

/** Returns undefined if the lock is already held. */
export async function tryLock(folder: string): Promise<Release | undefined> {
  await mkdir(folder, { recursive: true });
  if ((await contenders(folder)).length > 0) return undefined;
  const name = randomUUID();
  const file = join(folder, name);
  const draft = `${folder}.${name}`;
  await writeFile(draft, JSON.stringify(await identify(process.pid)));
  await renameWhenFree(draft, file);
  const beat = setInterval(() => void utimes(file, new Date(), new Date()).catch(() => undefined), BEAT_MS);
  beat.unref();
  const release = (): Promise<void> => {
    clearInterval(beat);
    return rm(file, { force: true });
  };
  if ((await contenders(folder)).every((other) => other === name)) return release;
  await release();
  return undefined;
}

/** Waits for the lock. Throws the signal's reason if it aborts first. */
export async function withLock<T>(folder: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  for (;;) {
    signal.throwIfAborted();
    const release = await tryLock(folder);
    if (release) return work().finally(release);
    await sleep(POLL_MS * (1 + Math.random()));
  }
}

/** Lists the files of living contenders, and removes the others. */
async function contenders(folder: string): Promise<string[]> {
  const living = [];
  for (const name of await readdir(folder)) {
    if (await isAlive(join(folder, name))) living.push(name);
    else await rm(join(folder, name), { force: true });
  }
  return living;
}

async function isAlive(file: string): Promise<boolean> {
  const found = await whenFree(() => Promise.all([readFile(file, 'utf8'), stat(file)]))
    .then(([text, { mtimeMs }]) => ({ contender: Contender.parse(JSON.parse(text)), mtimeMs }))
    // The file was just removed by its owner, or was damaged by a power cut.
    .catch(() => undefined);
  if (!found) return false;
  const state = await liveness(found.contender);
  return state === 'alive' || (state === 'elsewhere' && Date.now() - found.mtimeMs < SILENT_MS);
}

import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { identify, liveness } from './identity';

// A lock for work that takes minutes. Each contender puts a file of its own in the lock's folder, and whoever is alone
// there holds it. The file names its process, so a lock ends with its holder however that dies.

export type Release = () => Promise<void>;

const Contender = z.object({ pid: z.number(), started: z.string(), scope: z.string() });
const POLL_MS = 50;
const BEAT_MS = 10_000;
/** Whether a process in another container is alive cannot be asked, so it has to keep showing that it is. */
const SILENT_MS = 60_000;

/** Undefined when the lock is taken. */
export async function tryLock(folder: string): Promise<Release | undefined> {
  await mkdir(folder, { recursive: true });
  if ((await contenders(folder)).length > 0) return undefined;
  const name = randomUUID();
  const file = join(folder, name);
  const draft = `${folder}.${name}`;
  await writeFile(draft, JSON.stringify(await identify(process.pid)));
  await rename(draft, file);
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
  const found = await Promise.all([readFile(file, 'utf8'), stat(file)])
    .then(([text, { mtimeMs }]) => ({ contender: Contender.parse(JSON.parse(text)), mtimeMs }))
    // It has just been released, or was torn by a power cut.
    .catch(() => undefined);
  if (!found) return false;
  const state = await liveness(found.contender);
  return state === 'alive' || (state === 'elsewhere' && Date.now() - found.mtimeMs < SILENT_MS);
}

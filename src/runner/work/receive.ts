import { chmod, mkdir, rename, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { lockFolder } from '../../app/checking/commands';
import type { FromHome, Open } from '../../app/engines/messages';
import { Spool } from '../../app/engines/wire';
import { heldCommits, holdCommit, initCache } from '../../git/cache-repository';
import { addPack } from '../../git/packs';
import { withLock } from '../../process/lock';
import type { Cache } from './cache';
import { type Home, wordMisuse } from './home';

type Of<Type> = Extract<FromHome, { type: Type }>;

/** The files of each place are under a folder of that name in the job's folder. */
export type Delivery = Of<'job'> & { files: Record<Of<'file'>['place'], string[]> };

/** Tells home what the cache has, and takes in the commits and files that come with the job. */
export async function receive(
  home: Home,
  cache: Cache,
  folder: string,
  { commit, shallow, port }: Open & { port: number },
): Promise<Delivery> {
  const { root } = cache.project;
  const ask = async (has: string[]): Promise<void> => {
    home.spool = new Spool(folder);
    home.tell({ type: 'ready', has, port, readable: join(folder, 'readable') });
    if (has.includes(commit)) return;
    const { message, file } = await home.next();
    if (message.type !== 'commits') throw new Error(wordMisuse());
    await addPack(root, file);
    await holdCommit(root, commit);
  };
  let has = await heldCommits(root, commit, (await cache.jobs()).length === 1);
  // Of the jobs that find the cache empty, one fetches the history and the others wait for it.
  if (has.length === 0)
    await withLock(lockFolder(cache.project, 'first-commit'), home.signal, async () => {
      has = await heldCommits(root, commit);
      if (has.length === 0) await initCache(root, commit, shallow).then(() => ask([]));
    });
  if (has.length > 0) await ask(has);

  const files: Delivery['files'] = { readable: [], folder: [], ignored: [] };
  for (;;) {
    const { message, file } = await home.next();
    if (message.type === 'job') return { ...message, files };
    if (message.type !== 'file') throw new Error(wordMisuse());
    const { place, path, mode, mtimeMs } = message;
    if (mode) await chmod(file, mode & 0o777);
    // A saved set-up is reused only while the ignored files keep their times.
    if (mtimeMs) await utimes(file, mtimeMs / 1000, mtimeMs / 1000);
    await mkdir(dirname(join(folder, place, path)), { recursive: true });
    await rename(file, join(folder, place, path));
    files[place].push(path);
  }
}

import { lstat, utimes } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { gitList } from '../../git/git';
import { inBatches } from '../in-batches';

/**
 * Finds the tracked files that a command reads, and the folders that it lists, by their access times. Call it before the
 * command, and its result afterwards. A disk that keeps no access times shows none.
 */
export async function watchInputs(folder: string): Promise<() => Promise<string[]>> {
  const files = await gitList(folder, ['ls-files', '-z']);
  // The top folder is left out: nearly every tool lists it, and nearly none depends on what it finds there.
  const paths = new Set(files);
  for (const path of paths) if (path.includes('/')) paths.add(posix.dirname(path));
  const accessed = (path: string): Promise<number | undefined> =>
    lstat(join(folder, path)).then(
      ({ atimeMs }) => atimeMs,
      () => undefined,
    );
  const before = await inBatches([...paths], async (path) => {
    const stats = await lstat(join(folder, path)).catch(() => undefined);
    if (!stats || stats.isSymbolicLink()) return undefined;
    // Most disks note a read only if the last one is older than the last change.
    if (stats.atimeMs > stats.mtimeMs) await utimes(join(folder, path), 0, stats.mtimeMs / 1000);
    return { path, at: await accessed(path) };
  });
  return async () =>
    (
      await inBatches(before, async (was) => (was && (await accessed(was.path)) !== was.at ? was.path : []))
    ).flat();
}

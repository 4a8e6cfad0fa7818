import { lstat, open, utimes } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { isDependencyFile } from '../../core/review/flags';
import { gitList } from '../../git/git';
import { inBatches } from '../in-batches';

/**
 * Finds the tracked files that a command reads, and the folders that it lists, by their access times. Call it before the
 * command, and its result afterwards. On a disk that keeps no access times, everything counts as read.
 */
export async function watchInputs(folder: string): Promise<() => Promise<string[]>> {
  const entries = await gitList(folder, ['ls-files', '--stage', '-z']);
  const pathOf = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);
  // Reads through a link or in a submodule cannot be detected, so those paths always count as read.
  const unwatched = entries.filter((entry) => /^1[26]0000/.test(entry)).map(pathOf);
  const paths = new Set(entries.map(pathOf));
  for (const path of paths) paths.add(posix.dirname(path));
  const accessed = (path: string): Promise<number | undefined> =>
    lstat(join(folder, path)).then(
      ({ atimeMs }) => atimeMs,
      () => undefined,
    );
  const watched = await inBatches([...paths], async (path) => {
    const stats = await lstat(join(folder, path)).catch(() => undefined);
    if (!stats || stats.isSymbolicLink()) return [];
    // Most disks update the access time only if it is older than the last change, so it is reset first.
    if (stats.atimeMs > stats.mtimeMs) await utimes(join(folder, path), 0, stats.mtimeMs / 1000);
    return { path, at: await accessed(path), hasContent: stats.isFile() && stats.size > 0 };
  });
  const before = watched.flat();
  const wasRead = async ({ path, at }: (typeof before)[number]): Promise<boolean> =>
    (await accessed(path)) !== at;
  return async () => {
    const read = await inBatches(before, wasRead);
    const probe = before.find(({ hasContent }, index) => hasContent && !read[index]);
    if (probe) await readFirstByte(join(folder, probe.path));
    if (probe && !(await wasRead(probe))) return [...paths];
    return [...unwatched, ...before.flatMap(({ path }, index) => (read[index] ? path : []))];
  };
}

async function readFirstByte(path: string): Promise<void> {
  const file = await open(path);
  await file.read(Buffer.alloc(1)).finally(() => file.close());
}

/** Whether a set-up that read `inputs` at `from` could give a different result at `commit`. */
export async function inputsDiffer(
  root: string,
  inputs: string[],
  from: string,
  commit: string,
): Promise<boolean> {
  const diff = ['diff-tree', '-r', '-t', '--no-renames', '--name-status', '-z', from, commit];
  // Git may have pruned the commit.
  const fields = await gitList(root, diff).catch(() => undefined);
  if (!fields) return true;
  const read = new Set(inputs);
  const folders = new Set(fields.map((path) => posix.dirname(path)));
  // Nearly every tool lists the top folder, so a new file there counts only if one with its extension was read.
  const topKinds = new Set(inputs.flatMap((path) => (path.includes('/') ? [] : posix.extname(path))));
  const wouldBeFound = (path: string): boolean =>
    // Tools look for their settings, such as `.npmrc`, without listing anything.
    posix.basename(path).startsWith('.') ||
    (read.has(posix.dirname(path)) && (path.includes('/') || topKinds.has(posix.extname(path))));
  return fields.some(
    (path, index) =>
      index % 2 === 1 &&
      (isDependencyFile(path) ||
        (read.has(path) && !folders.has(path)) ||
        (fields[index - 1] !== 'M' && wouldBeFound(path))),
  );
}

import type { Stats } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { folderOf, gitList, type Where } from './git';
import { submodulesIn } from './submodules';

/** The outermost files and folders that git does not track, ignored or not, in submodules too. */
export async function untrackedEntries(where: Where): Promise<string[]> {
  const folder = folderOf(where);
  const entries = (await gitList(where, ['ls-files', '--others', '--directory', '-z'])).map((path) =>
    path.replace(/\/$/, ''),
  );
  for (const { path } of await submodulesIn(folder))
    entries.push(...(await untrackedEntries(join(folder, path))).map((entry) => `${path}/${entry}`));
  return entries;
}

/** What installers and build tools leave in a folder to say that it is theirs, and can be made again. */
const MARKERS = new Set([
  '.package-lock.json',
  '.modules.yaml',
  '.yarn-integrity',
  '.yarn-state.yml',
  'pyvenv.cfg',
  'CACHEDIR.TAG',
]);

export const isMarker = (name: string): boolean => MARKERS.has(name);

export interface Found {
  path: string;
  stats: Stats;
  /** A tool's own folder, which was not looked into. */
  installed?: boolean;
}

/** Everything at and under these entries, each folder before its contents. Links are not followed. */
export async function walk(folder: string, entries: string[], intoInstalled: boolean): Promise<Found[]> {
  const visit = async (path: string): Promise<Found[]> => {
    const stats = await lstat(join(folder, path)).catch(() => undefined);
    if (!stats?.isDirectory()) return stats ? [{ path, stats }] : [];
    const names = await readdir(join(folder, path));
    if (!intoInstalled && names.some(isMarker)) return [{ path, stats, installed: true }];
    return [{ path, stats }, ...(await Promise.all(names.map((name) => visit(`${path}/${name}`)))).flat()];
  };
  return (await Promise.all(entries.map(visit))).flat();
}

/** Tells whether a path is one of these, or is under one. */
export function within(paths: Iterable<string>): (path: string) => boolean {
  const set = new Set([...paths].map((path) => path.replace(/\/$/, '')));
  return (path) => path.split('/').some((_, index, parts) => set.has(parts.slice(0, index + 1).join('/')));
}

import { inBatches } from '../app/in-batches';
import type { Change } from '../core/review/check-tampering';
import { installedIn, LARGE_BYTES, largeFile } from '../core/review/unfit';
import type { Unfit } from '../core/run/run';
import { fileAt, sizesAt } from '../git/diff';
import { gitList, resolve } from '../git/git';
import { isMarker, within } from '../git/untracked';
import type { Secret } from './secrets';

const MOST_LINES = 5;

/**
 * Finds the secrets, installed dependencies and very large files that a change adds. The list must be complete, because
 * Accept lands whatever it shows.
 */
export async function screen(root: string, base: string, tree: string, changes: Change[]): Promise<Unfit[]> {
  // Content that the person had already committed is not reported, even if its file has moved.
  const moved = await movedFiles(root, base, tree, changes);
  const formerPath = (path: string): string => moved.get(path) ?? path;
  const installed = [];
  for (const folder of installedIn(
    changes.filter(({ path }) => !moved.has(path)),
    isMarker,
  ))
    if (!(await resolve(root, `${base}:${folder}`))) installed.push(folder);
  const isInstalled = within(installed);
  const paths = changes.flatMap(({ path, status }) =>
    status === 'deleted' || isInstalled(path) ? [] : path,
  );
  const [before, after] = await Promise.all([
    sizesAt(root, base, paths.map(formerPath)),
    sizesAt(root, tree, paths),
  ]);
  const secrets = await inBatches(
    paths.filter((_, index) => (after[index] ?? 0) < LARGE_BYTES),
    async (path) => {
      const found = await secretsAt(root, tree, path);
      const old = found.length > 0 ? await secretsAt(root, base, formerPath(path)) : [];
      return secretIn(
        path,
        found.filter(({ rule, text }) => !old.some((had) => had.rule === rule && had.text === text)),
      );
    },
  );
  return [
    ...secrets.flat(),
    ...installed.map((path): Unfit => ({ kind: 'installed', path, detail: '' })),
    ...paths.flatMap((path, index) => largeFile(path, before[index] ?? 0, after[index] ?? 0) ?? []),
  ];
}

/** Maps the new path of each moved file to its old path. */
async function movedFiles(
  root: string,
  base: string,
  tree: string,
  changes: Change[],
): Promise<Map<string, string>> {
  if (!changes.some(({ status }) => status === 'deleted')) return new Map();
  const fields = await gitList(root, [
    'diff-tree',
    '-r',
    '-M',
    '--diff-filter=R',
    '--name-status',
    '-z',
    base,
    tree,
  ]);
  return new Map(fields.flatMap((path, index) => (index % 3 === 2 ? [[path, fields[index - 1] ?? '']] : [])));
}

async function secretsAt(root: string, tree: string, path: string): Promise<Secret[]> {
  const { secretsIn } = await import('./secrets');
  const content = await fileAt(root, tree, path);
  return content === '' || content.includes('\0') ? [] : secretsIn(path, content);
}

/** Returns one entry for a file, however many secrets it holds. */
function secretIn(path: string, secrets: Secret[]): Unfit[] {
  const places = [...new Set(secrets.map(({ rule, line }) => `${rule}, line ${line}`))];
  const detail = places.slice(0, MOST_LINES).join('; ') + (places.length > MOST_LINES ? '; …' : '');
  return places.length > 0 ? [{ kind: 'secret', path, detail }] : [];
}

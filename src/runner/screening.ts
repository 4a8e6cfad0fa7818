import { inBatches } from '../app/in-batches';
import type { Change } from '../core/review/check-tampering';
import { installedIn, largeFile } from '../core/review/unfit';
import type { Unfit } from '../core/run/run';
import { fileAt, sizesAt } from '../git/diff';
import { resolve } from '../git/git';
import { isMarker, within } from '../git/untracked';

const LARGEST_SCANNED = 5_000_000;
const MOST_NAMED = 20;

/** What a change adds that should not be committed: secrets, installed dependencies and very large files. */
export async function screen(root: string, base: string, tree: string, changes: Change[]): Promise<Unfit[]> {
  const installed = [];
  for (const folder of installedIn(changes, isMarker))
    if (!(await resolve(root, `${base}:${folder}`))) installed.push(folder);
  const isInstalled = within(installed);
  const files = changes.filter(({ path, status }) => status !== 'deleted' && !isInstalled(path));
  const paths = files.map(({ path }) => path);
  const [before, after] = await Promise.all([sizesAt(root, base, paths), sizesAt(root, tree, paths)]);
  const secrets = await inBatches(
    files.filter((_, index) => (after[index] ?? 0) <= LARGEST_SCANNED),
    (file) => newSecrets(root, base, tree, file),
  );
  return [
    ...secrets.flat(),
    ...installed.map((path): Unfit => ({ kind: 'installed', path, detail: '' })),
    ...paths.flatMap((path, index) => largeFile(path, before[index] ?? 0, after[index] ?? 0) ?? []),
  ].slice(0, MOST_NAMED);
}

async function newSecrets(
  root: string,
  base: string,
  tree: string,
  { path, status }: Change,
): Promise<Unfit[]> {
  const { secretsIn } = await import('./secrets');
  const content = await fileAt(root, tree, path);
  const found = content.includes('\0') ? [] : await secretsIn(path, content);
  // What the person has committed before is theirs to answer for.
  const old =
    found.length > 0 && status !== 'added' ? await secretsIn(path, await fileAt(root, base, path)) : [];
  return found
    .filter(
      ({ rule, text }) => !old.some((had) => had.rule === rule && (rule === 'dotenv' || had.text === text)),
    )
    .map(({ rule, line }) => ({ kind: 'secret', path, detail: `${rule}, line ${line}` }));
}

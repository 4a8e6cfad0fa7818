import { lstat, readFile, readlink, rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { changesBetween } from './diff';
import { folderOf, FROM_STDIN, git, pathspecs, tryGit, type Where } from './git';

/**
 * Undoes a checkout from the tree `from` to the tree `to` that was cut short. Git removes a file and then writes it
 * from its start, so what it left is missing, or is a beginning of the new version. Any other file is someone's edit,
 * and stays. So do the files in `except`.
 */
export async function undoHalfCheckout(
  where: Where,
  from: string,
  to: string,
  except: string[] = [],
): Promise<void> {
  const folder = folderOf(where);
  const changes = (await changesBetween(where, from, to)).filter(({ path }) => !except.includes(path));
  // Given no paths, git would reset the whole index.
  if (changes.length === 0) return;
  const undone = [];
  for (const change of changes) {
    const found = await bytesOf(join(folder, change.path));
    const wanted = (): Promise<string> =>
      tryGit(where, ['cat-file', '--filters', `${to}:${change.path}`], { encoding: 'latin1' }).then(
        ({ stdout }) => stdout,
      );
    if (found === undefined || (change.status !== 'deleted' && (await wanted()).startsWith(found)))
      undone.push(change);
  }
  for (const { path } of undone.filter(({ status }) => status === 'added')) {
    await rm(join(folder, path), { force: true }).catch(() => undefined);
    await removeEmptyParents(folder, path);
  }
  await git(where, ['reset', '--quiet', ...FROM_STDIN, from], pathspecs(changes.map(({ path }) => path)));
  const restored = undone.flatMap(({ path, status }) => (status === 'added' ? [] : path));
  if (restored.length > 0)
    await git(where, ['checkout-index', '--force', '--quiet', '-u', '-z', '--stdin'], {
      input: `${restored.join('\0')}\0`,
    });
}

/** Undefined for a file that is not there. */
async function bytesOf(file: string): Promise<string | undefined> {
  const found = await lstat(file).catch(() => undefined);
  if (found?.isSymbolicLink()) return readlink(file, 'latin1');
  return found?.isFile() ? readFile(file, 'latin1') : undefined;
}

async function removeEmptyParents(folder: string, path: string): Promise<void> {
  for (let parent = dirname(path); parent !== '.'; parent = dirname(parent))
    await rmdir(join(folder, parent)).catch(() => undefined);
}

import { join } from 'node:path';
import { tryGit } from './git';
import { submodulesIn } from './submodules';

/** Works outside a repository too, and leaves out ignored files. If git is not installed, it finds nothing. */
async function grep(root: string, inGit: boolean, args: string[]): Promise<string[]> {
  const scope = inGit ? ['--untracked'] : ['--no-index', '--exclude-standard'];
  const result = await tryGit(root, ['grep', ...scope, '-I', '-l', '-z', ...args]).catch(() => undefined);
  const files = result?.stdout.split('\0').filter(Boolean) ?? [];
  // Git cannot search both untracked files and submodules at once.
  for (const { path } of inGit ? await submodulesIn(root) : [])
    files.push(...(await grep(join(root, path), true, args)).map((file) => `${path}/${file}`));
  return files;
}

/** The text files that hold any of `texts`. */
export const filesHolding = (root: string, inGit: boolean, texts: string[]): Promise<string[]> =>
  grep(root, inGit, ['-F', ...texts.flatMap((text) => ['-e', text])]);

/** The text files, in any folder, whose names have one of these endings. */
export const filesEndingIn = (root: string, inGit: boolean, endings: string[]): Promise<string[]> =>
  grep(root, inGit, [
    '-e',
    '',
    '--',
    ...endings.map((ending) => `:(glob)**/*${ending.replace(/[[\]*?\\]/g, '\\$&')}`),
  ]);

/** The files that git sees as renamed between the time `since` and the working tree, as old path to new path. */
export async function renamesSince(root: string, since: number): Promise<Map<string, string>> {
  const before = `--before=${new Date(since).toISOString()}`;
  const commit = (await tryGit(root, ['rev-list', '-1', before, 'HEAD', '--'])).stdout.trim() || 'HEAD';
  const { stdout } = await tryGit(root, [
    'diff',
    '-M',
    '--diff-filter=R',
    '--name-status',
    '-z',
    commit,
    '--',
  ]);
  return new Map(
    [...stdout.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g)].map(([, from = '', to = '']) => [from, to]),
  );
}

import { join } from 'node:path';
import { tryGit } from './git';
import { submodulesIn } from './submodules';

// Both work outside a repository too, and leave out what is ignored. With no git, they find nothing.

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

/** The text files, in any folder, that have one of these names. */
export const filesNamed = (root: string, inGit: boolean, names: string[]): Promise<string[]> =>
  grep(root, inGit, [
    '-e',
    '',
    '--',
    ...names.map((name) => `:(glob)**/${name.replace(/[[\]*?\\]/g, '\\$&')}`),
  ]);

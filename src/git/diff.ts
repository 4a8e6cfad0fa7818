import type { Change } from '../core/review/check-tampering';
import { gitList, tryGit, type Where } from './git';

/** The files that differ between two commits or trees. */
export async function changesBetween(cwd: Where, from: string, to: string): Promise<Change[]> {
  const fields = await gitList(cwd, [
    'diff-tree',
    '-r',
    '--no-renames',
    '--raw',
    '--numstat',
    '-z',
    from,
    to,
  ]);
  // First a status and a path for each file, then one line count for each.
  const count = fields.length / 3;
  return fields.slice(count * 2).map((counts, index) => {
    const [gained = 0, lost = 0] = counts.split('\t', 2).map((number) => Number(number) || 0);
    const letter = fields[index * 2]?.at(-1);
    const status = letter === 'A' ? 'added' : letter === 'D' ? 'deleted' : 'modified';
    return { path: fields[index * 2 + 1] ?? '', status, growth: gained - lost };
  });
}

/** Empty when the file is not there. */
export async function fileAt(cwd: string, revision: string, path: string): Promise<string> {
  return (await tryGit(cwd, ['cat-file', 'blob', `${revision}:${path}`])).stdout;
}

/** The same without the line counts, for which git has to read every file. */
export const pathsBetween = (cwd: Where, from: string, to: string): Promise<string[]> =>
  gitList(cwd, ['diff-tree', '-r', '--no-renames', '--name-only', '-z', from, to]);

/** The size in bytes of each of these files. It is 0 for one that is not there. */
export async function sizesAt(cwd: string, tree: string, paths: string[]): Promise<number[]> {
  // The batch is read line by line, so a name with a line break in it counts as missing.
  const input = paths.map((path) => `${tree}:${path.replace(/[\r\n]/g, ' ')}\n`).join('');
  const { stdout } = await tryGit(cwd, ['cat-file', '--batch-check=%(objectsize)'], { input });
  return stdout.split('\n', paths.length).map((size) => Number(size) || 0);
}

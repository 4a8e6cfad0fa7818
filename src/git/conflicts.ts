import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathsBetween } from './diff';
import { git, tryGit } from './git';
import type { Notes } from './worktree-notes';
import { exists, type Worktree } from './worktrees';

/**
 * Git can mark no conflict inside a binary or a deleted file. The landed version of such a file is put beside it under
 * this ending. Its author has decided once they change the file, or delete that copy.
 */
export const LANDED_COPY = '.junro-landed';

type Sides = NonNullable<Notes['conflictedIn']>;

/** The lines that git takes for conflict markers, and that neither side had. */
async function markedFiles(
  worktree: Worktree,
  sides: string[],
  tree: string,
  files: string[],
): Promise<string[]> {
  const [ours = [], ...others] = await Promise.all(
    sides.map(async (side): Promise<string[]> => {
      const check = ['diff', '--check', side, tree, '--', ...files.map((file) => `:(literal)${file}`)];
      return (await tryGit(worktree, check)).stdout.match(/^.*:\d+(?=: leftover conflict marker)/gm) ?? [];
    }),
  );
  const lines = ours.filter((line) => others.every((other) => other.includes(line)));
  return files.filter((file) => lines.some((line) => line.replace(/:\d+$/, '') === file));
}

export async function copyLandedVersions(
  worktree: Worktree,
  base: string,
  sides: Sides,
  files: string[],
): Promise<void> {
  const marked = await markedFiles(worktree, [base, sides.before], sides.after, files);
  for (const file of files.filter((each) => !marked.includes(each))) {
    const { stdout } = await tryGit(worktree, ['cat-file', '--filters', `${base}:${file}`], {
      encoding: 'latin1',
    });
    await writeFile(join(worktree.folder, file + LANDED_COPY), stdout, 'latin1');
  }
}

/** Until the next snapshot. False if these files have no such copy. */
export async function stageLandedCopies(worktree: Worktree, files: string[]): Promise<boolean> {
  const copies = files.map((file) => file + LANDED_COPY);
  const present = await Promise.all(copies.map((copy) => exists(join(worktree.folder, copy))));
  const input = copies.flatMap((copy, index) => (present[index] ? `${copy}\0` : [])).join('');
  if (input) await git(worktree, ['update-index', '--add', '-z', '--stdin'], { input });
  return !!input;
}

/** The files of the last move's conflict that nobody has resolved. */
export async function unresolved(
  worktree: Worktree,
  notes: Notes,
  base: string,
  tree: string,
): Promise<string[]> {
  const { conflicts, conflictedIn } = notes;
  if (conflicts.length === 0) return [];
  const marked = await markedFiles(
    worktree,
    conflictedIn ? [base, conflictedIn.before] : [base],
    tree,
    conflicts,
  );
  const edited = await pathsBetween(worktree, conflictedIn?.after ?? tree, tree);
  const undecided = await Promise.all(
    conflicts.map((file) => exists(join(worktree.folder, file + LANDED_COPY))),
  );
  return conflicts.filter(
    (file, index) => marked.includes(file) || (undecided[index] && !edited.includes(file)),
  );
}

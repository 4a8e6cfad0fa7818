import { cp, mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { untrackedEntries, walk, within } from './untracked';
import type { Notes } from './worktree-notes';
import { exists, type Worktree } from './worktrees';

/** Beside the board. It holds what was written in a card's worktree and could not be committed. */
export const keptFolderOf = ({ gitDir }: Worktree, id: string): string =>
  join(gitDir, '..', '..', 'junro', 'kept', id);

export async function keepFile(folder: string, path: string, keptFolder: string): Promise<void> {
  const usual = join(keptFolder, path);
  const target = (await exists(usual)) ? `${usual}.${Date.now()}` : usual;
  await mkdir(dirname(target), { recursive: true });
  // A worktree may be on another disk than its repository.
  await cp(join(folder, path), target, { recursive: true, verbatimSymlinks: true });
  await rm(join(folder, path), { recursive: true, maxRetries: 5 });
}

/**
 * After a snapshot: the files that someone wrote and that no commit holds. Left out is what can be shown to be a
 * program's: what set-up made and nobody changed, what the checks make too, and the folders that tools mark as theirs.
 */
export async function unsavedFiles(worktree: Worktree, notes: Notes): Promise<string[]> {
  const isPrivate = within(notes.private);
  const [isGenerated, isDropped] = [within(notes.generated), within(notes.leftBehind)];
  const found = await walk(worktree.folder, await untrackedEntries(worktree), false);
  return found
    .filter(({ stats }) => stats.isFile() || stats.isSymbolicLink())
    .filter(
      ({ path, stats }) =>
        (isPrivate(path) ? stats.ctimeMs > notes.readyAt : !isGenerated(path)) && !isDropped(path),
    )
    .map(({ path }) => path);
}

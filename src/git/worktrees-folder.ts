import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdir, mkdtemp, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { renameWhenFree } from '../process/busy-files';

// Worktrees go beside the checkout, unless a note in its git folder names another place. Every process reads that note
// each time, so they agree whatever their environment is.

export const usualFolder = (root: string): string => `${root}.worktrees`;

export function worktreesFolder(root: string): string {
  const [owner, folder] = readText(noteOf(root)).split('\0');
  // A copy of the repository has the note too, and must not share the folder.
  return owner === root && folder ? folder : usualFolder(root);
}

export async function setWorktreesFolder(root: string, folder: string): Promise<void> {
  if (folder === usualFolder(root)) return rm(noteOf(root), { force: true });
  // The way back, by which `locate` finds the project from inside a worktree.
  await writeNote(`${folder}.checkout`, root);
  await writeNote(noteOf(root), `${root}\0${folder}`);
}

/** Returns why no worktree can be made in `folder`. It tries, because Windows' permissions cannot be asked for. */
export async function whyUnwritable(folder: string): Promise<string | undefined> {
  const tryIn = async (parent: string): Promise<void> => rmdir(await mkdtemp(join(parent, '.junro-')));
  try {
    await tryIn(folder).catch(async (error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
      // Making a drive's root fails on Windows, though it is there.
      await mkdir(dirname(folder), { recursive: true }).catch(() => undefined);
      await tryIn(dirname(folder));
    });
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

function noteOf(root: string): string {
  const link = readText(join(root, '.git')).replace('gitdir:', '').trim();
  return resolve(root, link || '.git', 'junro-worktrees');
}

async function writeNote(file: string, text: string): Promise<void> {
  if (readText(file) === text) return;
  const draft = `${file}.${randomUUID()}`;
  await writeFile(draft, text);
  await renameWhenFree(draft, file);
}

function readText(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

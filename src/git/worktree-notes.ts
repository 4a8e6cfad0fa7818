import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { renameWhenFree } from '../process/busy-files';

const paths = z.array(z.string());

/** What Junro knows of a card's worktree that git does not. */
const Notes = z.object({
  /** Files that were copied in or made by set-up, and folders that are a tool's own. They are never committed. */
  private: paths,
  /** When set-up last ended. A private file that has changed since then was written by someone. */
  readyAt: z.number().default(0),
  /** The card last ran on an engine, so the set-up has not run here for these files. */
  lacksSetup: z.boolean().default(false),
  /** What the checks also make in a clean checkout, such as a build's output. */
  generated: paths.default([]),
  /** Paths that an agent's CLI drops here. */
  leftBehind: paths.default([]),
  /** Files that conflicted in a move. */
  conflicts: paths,
  /** The trees before and after that move. */
  conflictedIn: z.object({ before: z.string(), after: z.string() }).optional(),
  /** A move that has begun. It is undone if it is found here. */
  moving: z.object({ from: z.string(), to: z.string(), base: z.string() }).optional(),
  /** The commit that last saved the files on the card's branch. */
  saved: z.string().optional(),
  /** The message of the last commit that an author on an engine made. */
  message: z.string().optional(),
  /** How many entries of the worktree's reflog have been accounted for. */
  reflogRead: z.number().default(0),
  /** Commits that were made here and left, and whose changes are not in the files. */
  leftAside: paths.default([]),
});
export type Notes = z.infer<typeof Notes>;

export const NO_NOTES: Notes = Notes.parse({ private: [], conflicts: [] });

/** They are first written after set-up, so a worktree without them is half made and holds no work. */
const fileIn = (gitDir: string): string => join(gitDir, 'junro.json');

export async function readNotes(gitDir: string): Promise<Notes | undefined> {
  try {
    return Notes.parse(JSON.parse(await readFile(fileIn(gitDir), 'utf8')));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

export async function writeNotes(gitDir: string, notes: Notes): Promise<void> {
  await writeFile(`${fileIn(gitDir)}.new`, JSON.stringify(notes));
  await renameWhenFree(`${fileIn(gitDir)}.new`, fileIn(gitDir));
}

import { copyFile, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Board } from '../core/board/board';
import { renameWhenFree } from '../process/busy-files';
import { joined, pruneHistories } from './history';
import type { Committed } from './locked-file';
import { BoardReader, type Saved } from './reader';

const RECENT = 3;
const HOURLY = 12;
const BACKUPS = /^(recent|hour)-/;

/** Keeps the last few revisions, and the first of each recent hour of use, with copies of the histories they name. */
export async function backUp(folder: string, source: string, committed: Committed): Promise<void> {
  const { bytes, revision, history } = committed;
  await mkdir(folder, { recursive: true });
  const names = await readdir(folder);
  if (history && !names.includes(history)) {
    await pruneHistories(folder, revision - RECENT, BACKUPS);
    // A copy that is cut short must not pass for a whole one.
    const part = join(folder, `part-${process.pid}`);
    await copyFile(join(source, history), part)
      .then(() => renameWhenFree(part, join(folder, history)))
      .finally(() => rm(part, { force: true }));
  }
  await writeFile(join(folder, `recent-${revision % RECENT}.json`), bytes);
  const hourly = names.filter((name) => name.startsWith('hour-')).sort();
  const name = `hour-${new Date().toISOString().slice(0, 13)}.json`;
  if (hourly.includes(name)) return;
  await writeFile(join(folder, name), bytes);
  await Promise.all(hourly.slice(0, 1 - HOURLY).map((old) => rm(join(folder, old), { force: true })));
}

/** Returns the undamaged backup with the highest revision. */
export async function newestBackup(folder: string): Promise<Board | undefined> {
  let newest: Saved | undefined;
  for (const name of (await readdir(folder).catch(() => [])).filter((each) => BACKUPS.test(each))) {
    const saved = await new BoardReader(join(folder, name)).read().catch(() => undefined);
    if (saved && saved.board.revision > (newest?.board.revision ?? -1)) newest = saved;
  }
  return newest && joined(newest.board, newest.history?.cards);
}

import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Board } from '../core/board/board';
import { parseBoard } from './parse';

const RECENT = 3;
const HOURLY = 12;

/** Keeps the last few revisions, and the first of each recent hour of use. */
export async function backUp(folder: string, board: Buffer, revision: number): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, `recent-${revision % RECENT}.json`), board);
  const hourly = (await readdir(folder)).filter((name) => name.startsWith('hour-')).sort();
  const name = `hour-${new Date().toISOString().slice(0, 13)}.json`;
  if (hourly.includes(name)) return;
  await writeFile(join(folder, name), board);
  await Promise.all(hourly.slice(0, 1 - HOURLY).map((old) => rm(join(folder, old), { force: true })));
}

/** Returns the undamaged backup with the highest revision. */
export async function newestBackup(folder: string): Promise<Board | undefined> {
  let newest: Board | undefined;
  for (const name of await readdir(folder).catch(() => [])) {
    const board = await readFile(join(folder, name), 'utf8')
      .then((text) => parseBoard(text, name))
      .catch(() => undefined);
    if (board && board.revision > (newest?.revision ?? -1)) newest = board;
  }
  return newest;
}

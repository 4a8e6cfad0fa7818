import { randomUUID } from 'node:crypto';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Board } from '../core/board/board';
import type { Card } from '../core/board/card';
import { isFinished } from '../core/board/groups';
import { syncFolder } from './lock';
import { type BoardFile, HISTORY_NAME } from './parse';

/** Finished cards wait in the board's own file until there are this many, so that the history is seldom written. */
export const FINISHED_IN_BOARD = 50;

/** Finished cards, in rank order. The file never changes, so a process reads it once and shares its cards. */
export interface History {
  name: string;
  cards: readonly Card[];
}

/** The whole board, with each of its file's cards at its place among those of the history. */
export function joined({ history: link, ...board }: BoardFile, finished: readonly Card[] = []): Board {
  if (!link) return board;
  const cards: Card[] = [];
  let taken = 0;
  const takeUpTo = (count = Infinity): void => {
    for (let card; taken < count && (card = finished[taken]); taken++) cards.push(card);
  };
  board.cards.forEach((card, index) => {
    takeUpTo(link.places[index]);
    cards.push(card);
  });
  takeUpTo();
  return { ...board, cards };
}

/** What the board's file holds beside `history`. Undefined if the board no longer has just those cards in that order. */
export function without(board: Board, history?: History): BoardFile | undefined {
  if (!history) return board;
  const cards: Card[] = [];
  const places: number[] = [];
  let passed = 0;
  for (const card of board.cards) {
    if (card === history.cards[passed]) passed++;
    else {
      cards.push(card);
      places.push(passed);
    }
  }
  if (passed < history.cards.length) return undefined;
  return { ...board, cards, history: { file: history.name, places } };
}

/** Nothing reads the new file until the board of this revision, which names it, is committed. */
export async function writeHistory(folder: string, revision: number, cards: Card[]): Promise<History> {
  const name = `history-${revision}-${randomUUID().slice(0, 8)}.json`;
  await writeFile(join(folder, name), JSON.stringify(cards), { flush: true });
  await syncFolder(folder);
  return { name, cards };
}

/** The cards that are due for a new history: none while there are few of them. */
export function dueForHistory({ cards }: Pick<Board, 'cards'>): Card[] | undefined {
  const finished = cards.filter(isFinished);
  return finished.length > FINISHED_IN_BOARD ? finished : undefined;
}

/** Removes the histories that no board in the folder names. One of a later revision may be about to be committed. */
export async function pruneHistories(folder: string, revision: number, boards: RegExp): Promise<void> {
  const names = await readdir(folder);
  const older = names.filter((name) => Number(HISTORY_NAME.exec(name)?.[1]) <= revision);
  if (older.length === 0) return;
  const texts = await Promise.all(
    names.filter((name) => boards.test(name)).map((name) => readFile(join(folder, name))),
  );
  for (const name of older)
    if (!texts.some((text) => text.includes(name))) await rm(join(folder, name), { force: true });
}

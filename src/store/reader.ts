import { dirname, join } from 'node:path';
import { refuse } from '../core/refusal';
import type { History } from './history';
import { type BoardFile, parseBoard, parseHistory, requireUniqueIds } from './parse';
import { readIfPresent } from './read';

/** A board as it is on disk. */
export interface Saved {
  text: string;
  board: BoardFile;
  history?: History;
}

interface Loaded extends History {
  ids: ReadonlySet<string>;
}

/** Reads a board's file together with the history that it names, which lies beside it. It takes no lock. */
export class BoardReader {
  private known?: Loaded;

  constructor(private readonly file: string) {}

  async read(): Promise<Saved | undefined> {
    const { file } = this;
    for (let missing: string | undefined; ;) {
      const text = await readIfPresent(file);
      if (text === undefined) return undefined;
      const board = parseBoard(text, file);
      const name = board.history?.file;
      const history = name ? await this.history(name) : undefined;
      if (history || !name) {
        requireUniqueIds(board.cards, file, history?.ids);
        return { text, board, history };
      }
      // A writer may have replaced both files in between.
      if (name === missing) refuse({ kind: 'store-corrupt', file, detail: `${name} is missing` });
      missing = name;
    }
  }

  private async history(name: string): Promise<Loaded | undefined> {
    if (this.known?.name === name) return this.known;
    const file = join(dirname(this.file), name);
    const text = await readIfPresent(file);
    if (text === undefined) return undefined;
    if (this.known?.name === name) return this.known;
    const cards = frozen(parseHistory(text, file));
    return (this.known = { name, cards, ids: requireUniqueIds(cards, file) });
  }
}

/** Every board that this process reads shares these cards, so writing to one has to throw. */
export function frozen<T extends object>(value: T): T {
  for (const key in value) {
    const part = value[key];
    if (typeof part === 'object' && part) frozen(part);
  }
  return Object.freeze(value);
}

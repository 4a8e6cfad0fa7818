import type { Adapter } from 'lowdb';
import type { Board } from '../core/board/board';
import { dueForHistory, type History, joined, without, writeHistory } from './history';
import type { Lock } from './lock';
import type { BoardFile } from './parse';
import type { Saved } from './reader';

/** What a transaction has put on disk. */
export interface Committed {
  bytes: Buffer;
  revision: number;
  history?: string;
  /** It has written a new history, or has stopped naming one. */
  historyChanged: boolean;
}

/** One transaction's view of the board's files. lowdb's own file adapter is not safe with several writers. */
export class LockedFile implements Adapter<Board> {
  private before?: Saved;
  committed?: Committed;
  lost = false;
  /** Gives the change its own copy of the history's cards, which it may then write to. */
  thawed = false;

  constructor(
    private readonly folder: string,
    private readonly lock: Lock,
    private readonly readSaved: () => Promise<Saved | undefined>,
  ) {}

  get hasHistory(): boolean {
    return !!this.before?.history;
  }

  async read(): Promise<Board | null> {
    this.before = await this.readSaved();
    if (!this.before) return null;
    const finished = this.before.history?.cards;
    return joined(this.before.board, this.thawed ? structuredClone(finished) : finished);
  }

  async write(board: Board): Promise<void> {
    const content = await this.contentOf(board);
    // The revision goes in front, so that a big board is serialised once to compare it and to save it.
    const rest = JSON.stringify({ ...content, revision: undefined }).slice(1);
    const textAt = (revision: number): string => `{"revision":${revision},${rest}`;
    if (textAt(board.revision) === this.before?.text) return;
    const bytes = Buffer.from(textAt(++board.revision));
    this.lost = !(await this.lock.commit(bytes));
    if (this.lost) return;
    const history = content.history?.file;
    const historyChanged = history !== this.before?.history?.name;
    this.committed = { bytes, revision: board.revision, history, historyChanged };
  }

  private async contentOf(board: Board): Promise<BoardFile> {
    const content = without(board, this.before?.history);
    if (content && !dueForHistory(content)) return content;
    const cards = dueForHistory(board);
    const history: History | undefined =
      cards && (await writeHistory(this.folder, board.revision + 1, cards));
    return without(board, history) ?? board;
  }
}

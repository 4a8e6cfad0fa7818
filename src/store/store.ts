import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Adapter, Low } from 'lowdb';
import { type Board, emptyBoard } from '../core/board/board';
import { refuse } from '../core/refusal';
import { backUp, newestBackup } from './backups';
import { BOARD_FILE } from './locate';
import { acquire, codeOf, type Lock } from './lock';
import { parseBoard } from './parse';
import { exists, readIfPresent } from './read';
import { watchFile } from './watch';

const LEASE_MS = 2000;
const PATIENCE_S = 60;
const UNWRITABLE = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EROFS', 'EACCES', 'EPERM'];

/** One transaction's view of the file. lowdb's own file adapter is not safe with several writers. */
class LockedFile implements Adapter<Board> {
  private before?: string;
  saved?: Buffer;
  lost = false;

  constructor(
    private readonly file: string,
    private readonly lock: Lock,
    private readonly readText: () => Promise<string | undefined>,
  ) {}

  async read(): Promise<Board | null> {
    this.before = await this.readText();
    return this.before === undefined ? null : parseBoard(this.before, this.file);
  }

  async write(board: Board): Promise<void> {
    // The revision goes in front, so that a big board is serialised once to compare it and to save it.
    const rest = JSON.stringify({ ...board, revision: undefined }).slice(1);
    const textAt = (revision: number): string => `{"revision":${revision},${rest}`;
    if (textAt(board.revision) === this.before) return;
    const bytes = Buffer.from(textAt(++board.revision));
    this.lost = !(await this.lock.commit(bytes));
    if (!this.lost) this.saved = bytes;
  }
}

export class Store {
  readonly file: string;
  private readonly backups: string;
  private readonly listeners = new Set<() => void>();
  private seen?: Board;
  private queue: Promise<unknown> = Promise.resolve();

  /** Writes nothing until the first change. `prefix` begins the card ids of a new board. */
  constructor(
    readonly folder: string,
    private readonly prefix: string,
  ) {
    this.file = join(folder, BOARD_FILE);
    this.backups = join(folder, 'backups');
  }

  /** Reading takes no lock, because the file is only ever replaced whole. */
  async read(): Promise<Board> {
    this.seen = undefined;
    const text = await this.readText();
    return (this.seen = text === undefined ? emptyBoard(this.prefix) : parseBoard(text, this.file));
  }

  /** Returns the board as this process last read or saved it, which saves a second read after a change. */
  async lastSeen(): Promise<Board> {
    return this.seen ?? this.read();
  }

  /** Saves all of a change or none of it. `change` may be called again, so it must touch only the board. */
  update<T>(change: (board: Board) => T): Promise<T> {
    return this.transact(async (file) => {
      const db = new Low(file, emptyBoard(this.prefix));
      await db.read();
      const result = change(db.data);
      await db.write();
      return { result, board: db.data };
    });
  }

  /** Puts the newest whole backup in place, and keeps the file that it replaces beside it. */
  restore(): Promise<Board> {
    return this.transact(async (file) => {
      const board = (await newestBackup(this.backups)) ?? refuse({ kind: 'no-backup', folder: this.backups });
      if ((await readIfPresent(this.file)) !== undefined)
        await copyFile(this.file, `${this.file}.replaced-${Date.now()}`);
      await file.write(board);
      return { result: board, board };
    });
  }

  /** Calls back after changes by any process, sometimes more than once for one. Returns how to stop. */
  watch(onChange: () => void): () => void {
    const stop = watchFile(this.file, onChange);
    this.listeners.add(onChange);
    return () => {
      this.listeners.delete(onChange);
      stop();
    };
  }

  /** A board that is gone while its backups are there was deleted by accident. A new one would soon overwrite them. */
  private async readText(): Promise<string | undefined> {
    const { file, backups } = this;
    const text = await readIfPresent(file);
    if (text !== undefined || !(await exists(backups))) return text;
    // The very first change may have been saved, and backed up, in between.
    return (await readIfPresent(file)) ?? refuse({ kind: 'store-missing', file, backups });
  }

  private transact<T>(work: (file: LockedFile) => Promise<{ result: T; board: Board }>): Promise<T> {
    const attempts = async (): Promise<T> => {
      const deadline = Date.now() + PATIENCE_S * 1000;
      for (let leaseMs = LEASE_MS; ; leaseMs *= 2) {
        const lock = await acquire(this.file, leaseMs, deadline);
        if (!lock) refuse({ kind: 'store-busy', file: this.file, seconds: PATIENCE_S });
        const file = new LockedFile(this.file, lock, () => this.readText());
        this.seen = undefined;
        const { result, board } = await work(file).finally(() => lock.release());
        if (file.lost) continue;
        this.seen = board;
        if (file.saved) {
          // The change stands even if there is no room for its backup.
          await backUp(this.backups, file.saved, board.revision).catch(() => undefined);
          this.listeners.forEach((listener) => listener());
        }
        return result;
      }
    };
    const done = this.queue.then(attempts).catch((error: unknown) => {
      const code = codeOf(error) ?? '';
      if (UNWRITABLE.includes(code)) refuse({ kind: 'store-unwritable', file: this.file, code });
      throw error;
    });
    this.queue = done.catch(() => undefined);
    return done;
  }
}

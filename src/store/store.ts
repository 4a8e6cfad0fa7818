import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Low } from 'lowdb';
import { type Board, emptyBoard } from '../core/board/board';
import { isFinished } from '../core/board/groups';
import { refuse } from '../core/refusal';
import { backUp, newestBackup } from './backups';
import { joined, pruneHistories } from './history';
import { BOARD_FILE } from './locate';
import { acquire, codeOf } from './lock';
import { type Committed, LockedFile } from './locked-file';
import { exists } from './read';
import { BoardReader, frozen, type Saved } from './reader';
import { watchFile } from './watch';

const LEASE_MS = 2000;
const PATIENCE_S = 60;
/** The board, and those that a restore has replaced. */
const BOARDS = /^cards\.json(\.replaced-\d+)?$/;
const UNWRITABLE = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EROFS', 'EACCES', 'EPERM'];

export class Store {
  readonly file: string;
  private readonly backups: string;
  private readonly reader: BoardReader;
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
    this.reader = new BoardReader(this.file);
  }

  /** Reading takes no lock, because a file is only ever replaced whole. Finished cards are frozen. */
  async read(): Promise<Board> {
    this.seen = undefined;
    const saved = await this.readSaved();
    // Those outside the history too, so that code which works on a new board works on an old one.
    saved?.board.cards.filter(isFinished).forEach(frozen);
    return (this.seen = saved ? joined(saved.board, saved.history?.cards) : emptyBoard(this.prefix));
  }

  /** Returns the board as this process last read or saved it, which saves a second read after a change. */
  async lastSeen(): Promise<Board> {
    return this.seen ?? this.read();
  }

  /** Saves all of a change or none of it. `change` may be called again, so it must touch only the board. */
  update<T>(change: (board: Board) => T): Promise<T> {
    return this.transact(async (file) => {
      const db = new Low(file, emptyBoard(this.prefix));
      const attempt = (): Promise<T> => db.read().then(() => change(db.data));
      const result = await attempt().catch((error: unknown) => {
        // This is how a write to a frozen card of the history shows. Any other fault comes again.
        if (!(error instanceof TypeError && file.hasHistory)) throw error;
        file.thawed = true;
        return attempt();
      });
      await db.write();
      return { result, board: db.data };
    });
  }

  /** Puts the newest whole backup in place, and keeps the file that it replaces beside it. */
  restore(): Promise<Board> {
    return this.transact(async (file) => {
      const board = (await newestBackup(this.backups)) ?? refuse({ kind: 'no-backup', folder: this.backups });
      if (await exists(this.file)) await copyFile(this.file, `${this.file}.replaced-${Date.now()}`);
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
  private async readSaved(): Promise<Saved | undefined> {
    const { file, backups } = this;
    const saved = await this.reader.read();
    if (saved || !(await exists(backups))) return saved;
    // The very first change may have been saved, and backed up, in between.
    return (await this.reader.read()) ?? refuse({ kind: 'store-missing', file, backups });
  }

  private async tidyAfter(committed: Committed): Promise<void> {
    await backUp(this.backups, this.folder, committed);
    if (committed.historyChanged) await pruneHistories(this.folder, committed.revision, BOARDS);
  }

  private transact<T>(work: (file: LockedFile) => Promise<{ result: T; board: Board }>): Promise<T> {
    const attempts = async (): Promise<T> => {
      const deadline = Date.now() + PATIENCE_S * 1000;
      for (let leaseMs = LEASE_MS; ; leaseMs *= 2) {
        const lock = await acquire(this.file, leaseMs, deadline);
        if (!lock) refuse({ kind: 'store-busy', file: this.file, seconds: PATIENCE_S });
        const file = new LockedFile(this.folder, lock, () => this.readSaved());
        this.seen = undefined;
        const { result, board } = await work(file).finally(() => lock.release());
        if (file.lost) continue;
        this.seen = board;
        if (file.committed) {
          // The change stands even if there is no room for its backup.
          await this.tidyAfter(file.committed).catch(() => undefined);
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

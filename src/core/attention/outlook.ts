import type { Board } from '../board/board';
import type { Card } from '../board/card';
import { grouped } from '../board/groups';
import { isUnread, needingYou } from './notices';

/** A project at a glance. */
export interface Outlook {
  /** The ready card of the highest rank. */
  top?: Card;
  ready: number;
  running: number;
  attention: number;
  unread: number;
}

export function outlookOf(board: Board): Outlook {
  const { ready, running } = grouped(board);
  return {
    top: ready[0]?.card,
    ready: ready.length,
    running: running.length,
    attention: needingYou(board).length,
    unread: board.cards.filter(isUnread).length,
  };
}

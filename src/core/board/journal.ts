import type { Board, JournalEntry } from './board';

export const PERSON = 'person';
export const JUNRO = 'junro';
export const agentNamed = (name: string): string => `agent:${name}`;

/** Who makes a change, and when. */
export interface Act {
  who: string;
  at: number;
  /** The folder within the repository that they have open. */
  folder?: string;
}

const ENTRIES_KEPT = 500;
const IDS_KEPT = 50;

export function record(
  board: Board,
  act: Act,
  what: JournalEntry['what'],
  ids: string[],
  detail?: string,
): void {
  const seq = (board.journal.at(-1)?.seq ?? 0) + 1;
  const count = ids.length > IDS_KEPT ? ids.length : undefined;
  board.journal.push({ seq, who: act.who, at: act.at, what, cards: ids.slice(0, IDS_KEPT), count, detail });
  board.journal.splice(0, board.journal.length - ENTRIES_KEPT);
}

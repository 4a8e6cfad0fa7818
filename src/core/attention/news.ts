import { type Board, cardsById, type JournalEntry, type Reader } from '../board/board';
import type { Card } from '../board/card';
import { agentNamed, JUNRO } from '../board/journal';
import type { Run } from '../run/run';

const READERS_KEPT = 50;

/** What a client does not know yet. */
export interface News {
  /** Others' changes, oldest first. */
  changes: JournalEntry[];
  /** How many earlier ones the journal no longer holds. */
  forgotten: number;
  /** Research that this client asked for, and that has ended. */
  answers: { card: Card; run: Run }[];
}

export function newsFor(board: Board, name: string, since: Reader): News {
  const byId = cardsById(board);
  const didItself = (run: Run): boolean => run.mode === 'submitted' && run.agent === name;
  // Taken from the cards, so that an answer outlasts its journal entry.
  const answers = board.cards.flatMap((card) => {
    const run = card.runs.findLast(({ edits, endedAt = 0 }) => !edits && endedAt > since.at);
    const asked = card.origin.kind === 'client' && card.origin.name === name;
    return asked && run && !didItself(run) ? { card, run } : [];
  });
  const isKnown = ({ who, what, at, cards: [id = ''] }: JournalEntry): boolean => {
    const ended = what === 'ended' ? byId.get(id)?.runs.find(({ endedAt }) => endedAt === at) : undefined;
    if (!ended) return who === agentNamed(name);
    return (who === JUNRO && didItself(ended)) || answers.some(({ run }) => run === ended);
  };
  return {
    changes: board.journal.filter((entry) => entry.seq > since.seq && !isKnown(entry)),
    forgotten: Math.max(0, (board.journal[0]?.seq ?? 0) - since.seq - 1),
    answers,
  };
}

export const countOf = ({ changes, forgotten, answers }: News): number =>
  changes.length + forgotten + answers.length;

export const upToDate = (board: Board, at: number): Reader => ({ seq: board.journal.at(-1)?.seq ?? 0, at });

/** Two chats of one program give the same name. The second becomes `name-2`, so that each hears of the other. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}-${number}`;
  return free;
}

/** Those who were here longest ago are forgotten first. */
export function keepReader(board: Board, name: string, reader: Reader): void {
  const others = Object.entries(board.readers).filter(([other]) => other !== name);
  board.readers = Object.fromEntries([...others.slice(1 - READERS_KEPT), [name, reader]]);
}

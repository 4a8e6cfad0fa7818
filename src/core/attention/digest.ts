import type { Board, Totals } from '../board/board';
import type { Card } from '../board/card';
import { grouped } from '../board/groups';
import { openQuestion } from '../board/replies';
import type { Halt } from '../run/autopilot';
import type { Outcome, Run } from '../run/run';

/** What happened while the person was away. */
export interface Digest {
  landed: Card[];
  reported: Card[];
  /** Every landing, since a card's second adds to its first, and then each card's newest report. */
  results: { card: Card; run: Run }[];
  /** Questions come first. */
  attention: Card[];
  runs: number;
  /** Undefined when no agent reported a cost. */
  costUsd?: number;
  halt?: Halt;
}

/** The runs that ended after the board's totals were `from`. By default, all that the person has yet to see. */
export function digestFrom(board: Board, from: Totals = board.digest.from): Digest {
  const digest = digestOf(board, ({ number = 0 }) => number > from.runs);
  // The totals also count runs that their card no longer lists.
  const cost = Math.round((board.totals.costUsd - from.costUsd) * 1e6) / 1e6;
  return { ...digest, runs: board.totals.runs - from.runs, costUsd: cost || digest.costUsd };
}

export function digestOf(board: Board, counts: (run: Run) => boolean): Digest {
  const ended = board.cards.flatMap((card) =>
    card.runs.filter((run) => run.outcome && counts(run)).map((run) => ({ card, run })),
  );
  const endedAs = (outcome: Outcome): Digest['results'] =>
    ended.filter(({ run }) => run.outcome === outcome && !run.reverted && !run.setAside);
  const landings = endedAs('landed');
  const reports = endedAs('reported').filter(({ card }, index, all) => all[index + 1]?.card !== card);
  const costs = ended.flatMap(({ run }) => run.usage.costUsd ?? []);
  return {
    landed: [...new Set(landings.map(({ card }) => card))],
    reported: reports.map(({ card }) => card),
    results: [...landings, ...reports],
    attention: questionsFirst(grouped(board).attention.map(({ card }) => card)),
    runs: ended.length,
    costUsd: costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : undefined,
    halt: board.halt,
  };
}

export function questionsFirst(cards: Card[]): Card[] {
  const asks = (card: Card): number => Number(!!openQuestion(card));
  return cards.toSorted((a, b) => asks(b) - asks(a));
}

/** What the person has seen can be read again until they next start work. The rest stays however often they do. */
export function dropSeenFromDigest(board: Board): void {
  board.digest.from = board.digest.seen;
}

import type { Board } from '../board/board';
import type { Card } from '../board/card';
import { grouped } from '../board/groups';
import type { Halt } from '../run/autopilot';
import type { Outcome } from '../run/run';

/** What happened while the person was away. */
export interface Digest {
  landed: Card[];
  reported: Card[];
  attention: Card[];
  runs: number;
  /** Undefined when no agent reported a cost. */
  costUsd?: number;
  halt?: Halt;
}

export function digestSince(board: Board, since: number): Digest {
  const ended = board.cards.flatMap((card) =>
    card.runs
      .filter(({ endedAt }) => endedAt !== undefined && endedAt >= since)
      .map((run) => ({ card, run })),
  );
  const cardsWith = (outcome: Outcome): Card[] => [
    ...new Set(ended.filter(({ run }) => run.outcome === outcome).map(({ card }) => card)),
  ];
  const costs = ended.flatMap(({ run }) => run.usage.costUsd ?? []);
  return {
    landed: cardsWith('landed'),
    reported: cardsWith('reported'),
    attention: grouped(board).attention.map(({ card }) => card),
    runs: ended.length,
    costUsd: costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : undefined,
    halt: board.halt && board.halt.at >= since ? board.halt : undefined,
  };
}

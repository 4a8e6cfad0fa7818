import type { Board } from '../board/board';
import { cardsIn } from '../board/groups';
import { hasRunners } from './lifecycle';
import { waitsForLimits } from './limits';

const hasCardToStart = (board: Board): boolean =>
  cardsIn(board, 'ready').some(({ unapproved, obstacle }) => !unapproved && !obstacle);

/** Whether nothing more will happen without the person. A card that waits out a limit is ready, so the night goes on. */
export const isNightOver = (board: Board): boolean =>
  !hasRunners(board) && !(board.autopilot?.on && hasCardToStart(board));

/** Neither the end of a wait nor a runner's death changes the board, so a process has to look out for them. */
export function needsWaker(board: Board): boolean {
  const { autopilot, limits = [] } = board;
  if (!autopilot?.on) return false;
  if (!waitsForLimits(autopilot.choices)) return limits.length > 0 && hasCardToStart(board);
  return autopilot.untilIdle || !isNightOver(board);
}

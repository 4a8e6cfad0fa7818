import type { Board } from '../core/board/board';
import type { Act } from '../core/board/journal';
import type { Project } from './project';

/** Changes the board in one transaction. Any change may make a card ready, so autopilot then has its turn. */
export async function change<T>(
  project: Project,
  who: string,
  edit: (board: Board, act: Act) => T,
): Promise<T> {
  const { result, automatic } = await project.store.update((board) => ({
    result: edit(board, { who, at: Date.now(), folder: project.folder }),
    automatic: board.autopilot?.on,
  }));
  if (automatic) await (await import('./runs/dispatch')).dispatch(project);
  return result;
}

/** The board with no dead run shown as running. Reading it never starts an agent. */
export async function currentBoard(project: Project): Promise<Board> {
  const board = await project.store.read();
  const held = board.cards.some((card) => card.status === 'running' && card.runs.at(-1)?.holder);
  // An agent's sandbox may hide the processes that hold the runs.
  return held && !process.env.JUNRO_RUN ? (await import('./runs/recover')).recover(project) : board;
}

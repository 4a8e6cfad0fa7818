import type { Board } from '../../core/board/board';
import { needsWaker } from '../../core/run/night';
import { liveness } from '../../process/identity';
import { sendSignal } from '../../process/tree';
import type { Project } from '../project';
import { startRunnerProgram } from './launch';

/** Starts the process that dispatches while nobody else does, if one is needed. The board names the only one. */
export async function ensureWaker(project: Project, board: Board): Promise<void> {
  const seen = board.autopilot?.waker;
  if (!needsWaker(board) || (seen && (await liveness(seen)) === 'alive')) return;
  const waker = await startRunnerProgram(project);
  if (!waker) return;
  const named = await project.store.update(({ autopilot }) => {
    const isVacant = autopilot?.on && (!autopilot.waker || autopilot.waker.pid === seen?.pid);
    return isVacant && (autopilot.waker = waker);
  });
  if (!named) sendSignal(waker.pid, 'SIGKILL');
}

/** True after a reboot, for example. An agent's sandbox may hide the process, so there nobody knows. */
export const isWakerGone = async ({ autopilot }: Board): Promise<boolean> =>
  !!autopilot?.waker && !process.env.JUNRO_RUN && (await liveness(autopilot.waker)) === 'dead';

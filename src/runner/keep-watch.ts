import { setTimeout as sleep } from 'node:timers/promises';
import type { Project } from '../app/project';
import { stayAwake } from '../app/runs/stay-awake';
import { sweep } from '../app/runs/sweep';
import { waitUntil } from '../app/runs/wait';
import type { Board } from '../core/board/board';
import { needsWaker } from '../core/run/night';

const NAMING_MS = 30_000;
const NAMING_POLL_MS = 50;
const AFTER_ERROR_MS = 5000;

/**
 * The waker's whole life. `waitUntil` dispatches every second, and dispatch reads the wall clock, so a wait ends on
 * time even if the machine has slept.
 */
export async function keepWatch(project: Project): Promise<void> {
  const { store } = project;
  const isNamed = ({ autopilot }: Board): boolean => !!autopilot?.on && autopilot.waker?.pid === process.pid;
  // Whoever started this process names it on the board, or kills it. Until then it must start nothing.
  const naming = AbortSignal.timeout(NAMING_MS);
  for (let board = await store.read(); board.autopilot?.on && !isNamed(board); board = await store.read())
    await sleep(NAMING_POLL_MS, undefined, { signal: naming });
  await stayAwake(project);

  // It leaves in a transaction, so that no dispatch relies on a waker that is about to exit.
  const resign = (board: Board): void => {
    if (board.autopilot && isNamed(board) && !needsWaker(board)) board.autopilot.waker = undefined;
  };
  const isOver = async (board: Board): Promise<boolean> => {
    if (isNamed(board) && !needsWaker(board)) await store.update(resign);
    return !isNamed(board);
  };
  // A full disk or a busy board may pass. A board that cannot be read ends this process.
  while (isNamed(await store.read())) await waitUntil(project, isOver).catch(() => sleep(AFTER_ERROR_MS));
  // The night's last runner may have died before it could.
  if ((await store.read()).revision > 0) await sweep(project);
}

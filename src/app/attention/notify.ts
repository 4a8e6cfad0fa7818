import { setTimeout as sleep } from 'node:timers/promises';
import { alertsDue, notifiedOf, takeAlerts } from '../../core/attention/alerts';
import type { Board } from '../../core/board/board';
import { tryLock } from '../../process/lock';
import { lockFolder } from '../checking/commands';
import { loadConfig } from '../config/config';
import type { Project } from '../project';
import { startRunnerProgram } from '../runs/launch';
import { wordAlert } from '../wording/notices';

// Any process may find that the person is to be told. It moves the message to the board's outbox, and a process of its
// own gives that to the `notify` command, so that a slow command holds up nothing.

/** Given to `runner.js` in place of a run's id. */
export const DELIVER = '--notify';
export const DELIVERY_LOCK = 'notify';
const SENDING_LOCK = 'sending';
/** A terminal's command waits this long for its last message, because a container may end when the command does. */
const PARTING_MS = 3000;

/** Sends what is due, if the project has a `notify` command. It never throws, and never waits for the command. */
export async function notifyPerson(project: Project, board: Board): Promise<void> {
  try {
    if (!(await hasCommand(project))) return;
    let { outbox } = notifiedOf(board);
    const moreToCome = alertsDue(board).length > 0 && (await isHeld(project, SENDING_LOCK));
    if (alertsDue(board, moreToCome).length > 0)
      outbox = await project.store.update((now) => {
        const messages = takeAlerts(now, moreToCome).map((alert) => wordAlert(now, alert));
        notifiedOf(now).outbox.push(...messages);
        return notifiedOf(now).outbox;
      });
    if (outbox.length === 0 || (await isHeld(project, DELIVERY_LOCK))) return;
    await startRunnerProgram(project, DELIVER);
  } catch {
    // Whatever was not sent is still due, or in the outbox, at the next call.
  }
}

/** For a command that sends cards and waits for them. The work has not finished between two of its cards. */
export async function whileSending(project: Project, follow: () => Promise<void>): Promise<void> {
  if (!(await hasCommand(project))) return follow();
  const release = await tryLock(lockFolder(project, SENDING_LOCK));
  await follow().finally(release);
  await notifyPerson(project, await project.store.read());
  const isDelivering = async (): Promise<boolean> =>
    notifiedOf(await project.store.read()).outbox.length > 0 || isHeld(project, DELIVERY_LOCK);
  const patience = AbortSignal.timeout(PARTING_MS);
  while (!patience.aborted && (await isDelivering())) await sleep(50);
}

/** Why the command failed the last time, unless it has been removed since. */
export async function notifyFailureOf(project: Project, { notified }: Board): Promise<string | undefined> {
  return notified?.failure && (await hasCommand(project)) ? notified.failure : undefined;
}

const hasCommand = ({ root }: Project): Promise<boolean> =>
  loadConfig(root).then(
    ({ notify }) => !!notify,
    () => false,
  );

async function isHeld(project: Project, lock: string): Promise<boolean> {
  const release = await tryLock(lockFolder(project, lock));
  await release?.();
  return !release;
}

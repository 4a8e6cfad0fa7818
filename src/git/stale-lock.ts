import { rm, stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

/** Only Junro moves these refs, and git holds a ref's lock for an instant. */
const OWN_LOCK = /Unable to create '(.*\/refs\/(?:heads\/)?junro\/.*\.lock)'/;
const STALE_MS = 5000;

const madeAt = (file: string): Promise<number | undefined> =>
  stat(file).then(
    ({ mtimeMs }) => mtimeMs,
    () => undefined,
  );

/** A git that is killed leaves its lock behind. If `stderr` names one on a ref of Junro's, and it stays, it is removed. */
export async function clearStaleLock(stderr: string): Promise<void> {
  const [, file] = OWN_LOCK.exec(stderr) ?? [];
  const since = file && (await madeAt(file));
  if (!since) return;
  await sleep(Math.min(STALE_MS, Math.max(0, since + STALE_MS - Date.now())));
  if ((await madeAt(file)) === since) await rm(file, { force: true });
}

import { rm, writeFile } from 'node:fs/promises';
import { tryLock, withLock } from '../../process/lock';
import { endTree } from '../../process/tree';
import { readIfPresent } from '../../store/read';
import { type CommandContext, lockFolder } from './commands';

/** A project's exclusive checks share one lock, since two of them may well need the same database or port. */
export async function exclusively<T>(
  context: CommandContext,
  name: string,
  check: () => Promise<T>,
): Promise<T> {
  const lock = lockFolder(context.project, 'exclusive-check');
  const note = `${lock}.tag`;
  const run = async (): Promise<T> => {
    // A holder that was killed has lost the lock, but its check may still be running.
    const orphaned = await readIfPresent(note);
    if (orphaned) await endTree(orphaned);
    await writeFile(note, context.tag);
    return check().finally(() => rm(note, { force: true }));
  };
  const release = await tryLock(lock);
  if (release) return run().finally(release);

  context.log({ type: 'check-waits', name });
  await context.onWait?.(name);
  return withLock(lock, context.signal, async () => {
    await context.onWait?.();
    return run();
  });
}

import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type CommandContext, lockFolder } from '../../app/checking/commands';
import type { Engine } from '../../app/config/config';
import { type EngineContext, EngineFailure, refusalFor } from '../../app/engines/engine';
import { refuse } from '../../core/refusal';
import { findLiveRun } from '../../core/run/lifecycle';
import { type Release, tryLock } from '../../process/lock';
import { windsDown } from '../../process/supervise';

/** A shorter wait is only the time that it takes to connect. */
const QUEUED_AFTER_MS = 2000;
const SLOT_POLL_MS = 250;

/** Runs one job in a slot of the engine. The run shows that it waits, and a job without a result is a refusal. */
export async function asEngineJob<T>(
  context: CommandContext,
  engine: Engine,
  job: (context: EngineContext) => Promise<T>,
): Promise<T> {
  const { name } = engine;
  const endWait = showWait(context, name);
  const onPlaced = async (): Promise<void> => {
    await endWait();
    context.log({ type: 'engine', name });
  };
  try {
    const release = await takeSlot(context, engine);
    // After a stop, git still has to put the last work into the card's folder.
    return await windsDown(job({ ...context, onPlaced })).finally(release);
  } catch (error) {
    if (error instanceof EngineFailure) refuse(refusalFor(name, error));
    throw error;
  } finally {
    await endWait();
  }
}

/**
 * Dispatch counts the runs, so a slot is nearly always free. This lock also holds when a train changes hands, when work
 * is accepted, and when `slots` is lowered.
 */
async function takeSlot({ project, signal }: CommandContext, { name, slots }: Engine): Promise<Release> {
  const key = createHash('sha256').update(name).digest('hex').slice(0, 8);
  const first = Math.floor(Math.random() * slots);
  for (;;) {
    for (let index = 0; index < slots; index++) {
      signal.throwIfAborted();
      const release = await tryLock(lockFolder(project, `engine-${key}-${(first + index) % slots}`));
      if (release) return release;
    }
    await sleep(SLOT_POLL_MS * (1 + Math.random()));
  }
}

/** Returns the function that ends the wait. A run's tag is its id. */
function showWait({ project, tag, log }: CommandContext, name: string): () => Promise<void> {
  const note = (awaitsEngine?: true): Promise<void> =>
    project.store
      .update((board) => void Object.assign(findLiveRun(board, tag)?.run ?? {}, { awaitsEngine }))
      .catch(() => undefined);
  let shown: Promise<void> | undefined;
  const timer = setTimeout(() => {
    log({ type: 'engine', name, waits: true });
    shown = note(true);
  }, QUEUED_AFTER_MS);
  return async () => {
    clearTimeout(timer);
    await shown?.then(() => note());
    shown = undefined;
  };
}

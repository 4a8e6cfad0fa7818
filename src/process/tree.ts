import { readdir, readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { platform } from './platform';
import { capture } from './spawn';

/** Every descendant inherits this variable, so on Linux and macOS even one that left the process group is found. */
export const TREE_VARIABLE = 'JUNRO_TREE';
const GRACE_MS = 2000;
const KILL_ROUNDS = 20;

/** Asks a process tree to exit, and kills what remains. `leader` heads a process group; `tag` is its `TREE_VARIABLE`. */
export async function endTree(tag: string, leader?: number): Promise<void> {
  if (platform.killTreeCommand) {
    if (leader) await capture(platform.killTreeCommand(leader), {});
    return;
  }
  const group = leader ? [-leader] : [];
  const signalAll = async (signal: NodeJS.Signals | 0): Promise<boolean> => {
    const members = await tagged(tag);
    const reached = [...group, ...members].filter((pid) => sendSignal(pid, signal));
    // A group of zombies still accepts signals, so on Linux the process listing is trusted instead.
    return (platform.processes ? reached : members).length > 0;
  };
  const deadline = Date.now() + GRACE_MS;
  let alive = await signalAll('SIGTERM');
  while (alive && Date.now() < deadline) {
    await sleep(25);
    alive = await signalAll(0);
  }
  group.forEach((pid) => sendSignal(pid, 'SIGKILL'));
  // The kill is repeated, because a child may start between the listing and the signal.
  for (let round = 0; alive && round < KILL_ROUNDS; round++) {
    alive = await signalAll('SIGKILL');
    await sleep(25);
  }
}

/** Returns false if there is no such process. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

async function tagged(tag: string): Promise<number[]> {
  const query = platform.processes?.withVariable?.(`${TREE_VARIABLE}=${tag}`);
  if (query) {
    const { stdout } = await capture(query.argv, { env: { [TREE_VARIABLE]: undefined } });
    return query.read(stdout).filter((pid) => pid > 0 && pid !== process.pid);
  }
  const pids = (await readdir('/proc')).map(Number).filter((pid) => pid > 0 && pid !== process.pid);
  const environments = await Promise.all(
    pids.map((pid) => readFile(`/proc/${pid}/environ`, 'latin1').catch(() => '')),
  );
  return pids.filter((_, index) => environments[index]?.includes(`${TREE_VARIABLE}=${tag}\0`));
}

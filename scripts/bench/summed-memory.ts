import { readdir, readFile, readlink } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

const SAMPLE_MS = 500;

/**
 * The most memory, in MB, that the processes which work under `folder` held together until `work` ended. It sums their
 * proportional set sizes, so that a shared page counts once. Only Linux reports those.
 */
export async function peakSummedMemory(folder: string, work: Promise<unknown>): Promise<number> {
  const ended = work.then(
    () => true,
    () => true,
  );
  let peak = 0;
  do {
    const pids = (await readdir('/proc')).filter(Number);
    const sizes = await Promise.all(pids.map((pid) => kilobytesOf(pid, folder).catch(() => 0)));
    peak = Math.max(
      peak,
      sizes.reduce((sum, size) => sum + size, 0),
    );
  } while (!(await Promise.race([ended, sleep(SAMPLE_MS, false)])));
  if (peak === 0) throw new Error(`No process under ${folder} reported its memory.`);
  return (peak * 1024) / 1e6;
}

async function kilobytesOf(pid: string, folder: string): Promise<number> {
  if (!(await readlink(`/proc/${pid}/cwd`)).startsWith(folder)) return 0;
  return Number(/^Pss:\s+(\d+)/m.exec(await readFile(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
}

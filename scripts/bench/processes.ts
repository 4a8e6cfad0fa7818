import { readdir, readFile } from 'node:fs/promises';

export interface Found {
  pid: number;
  argv: string[];
  /** The most resident memory that it has held, in MB. */
  peak: number;
}

/** The living processes whose environment names `folder`, as that of everything on a stage does. Linux only. */
export async function processesOf(folder: string): Promise<Found[]> {
  const pids = (await readdir('/proc')).map(Number).filter(Boolean);
  return (await Promise.all(pids.map((pid) => describe(pid, folder).catch(() => [])))).flat();
}

async function describe(pid: number, folder: string): Promise<Found[]> {
  const read = (name: string): Promise<string> => readFile(`/proc/${pid}/${name}`, 'utf8');
  if (!(await read('environ')).includes(folder)) return [];
  const [status, command] = await Promise.all([read('status'), read('cmdline')]);
  const peak = (Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0) * 1024) / 1e6;
  return [{ pid, argv: command.split('\0').filter(Boolean), peak }];
}

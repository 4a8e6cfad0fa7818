import { readFile, readlink } from 'node:fs/promises';
import { hostname } from 'node:os';
import { capture } from './spawn';

/** Pids are reused, so a process is identified by its pid together with its start time. */
export interface ProcessIdentity {
  pid: number;
  started: string;
  /** The machine or container to which the pid belongs. */
  scope: string;
}

/** Returns undefined if no such process is running. */
export async function identify(pid: number): Promise<ProcessIdentity | undefined> {
  const started = await startTime(pid);
  return started ? { pid, started, scope: await scope() } : undefined;
}

/** Each check starts a process on macOS and Windows, so a positive answer is cached while the pid still exists. */
const confirmed = new Map<string, number>();
const CONFIRMED_MS = process.platform === 'linux' ? 0 : 30_000;

/** No timeout is involved, so a process still counts as alive after the machine has slept. */
export async function liveness(identity: ProcessIdentity): Promise<'alive' | 'dead' | 'elsewhere'> {
  const { pid, started } = identity;
  if (identity.scope !== (await scope())) return 'elsewhere';
  const key = `${pid} ${started}`;
  if (!isInUse(pid)) return 'dead';
  if (performance.now() < (confirmed.get(key) ?? 0)) return 'alive';
  if ((await startTime(pid)) !== started) return 'dead';
  confirmed.set(key, performance.now() + CONFIRMED_MS);
  return 'alive';
}

function isInUse(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

async function scope(): Promise<string> {
  // Off Linux the host name is left out, because a Mac's changes with the network that it joins.
  if (process.platform !== 'linux') return process.platform;
  return `${hostname()} ${await readlink('/proc/self/ns/pid')}`;
}

async function startTime(pid: number): Promise<string | undefined> {
  if (process.platform === 'linux') return linuxStartTime(pid);
  const ask =
    process.platform === 'win32'
      ? ['powershell', '-NoProfile', '-Command', `(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`]
      : ['ps', '-o', 'lstart=', '-p', String(pid)];
  // The query is retried, so that one failure does not make a live run look dead.
  for (let tries = 0; tries < 3 && isInUse(pid); tries++) {
    const { code, stdout } = await capture(ask, { env: { LC_ALL: 'C', TZ: 'UTC' } });
    if (code === 0 && stdout.trim()) return stdout.trim();
  }
  return undefined;
}

async function linuxStartTime(pid: number): Promise<string | undefined> {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8').catch((error: NodeJS.ErrnoException) => {
    // Running out of file handles says nothing about the process.
    if (error.code === 'EMFILE' || error.code === 'ENFILE') throw error;
    return undefined;
  });
  // The name before these fields may itself hold spaces and brackets.
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!fields || fields[0] === 'Z') return undefined;
  const boot = await readFile('/proc/sys/kernel/random/boot_id', 'utf8');
  return `${boot.slice(0, 8)}-${fields[19]}`;
}

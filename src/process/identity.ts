import { readFile, readlink } from 'node:fs/promises';
import { hostname } from 'node:os';
import { capture } from './spawn';

/** A process as it can be recognised later: pids are reused, a pid with its start time is not. */
export interface ProcessIdentity {
  pid: number;
  started: string;
  /** The machine or container in which the pid means something. */
  scope: string;
}

/** Undefined when no such process is running. */
export async function identify(pid: number): Promise<ProcessIdentity | undefined> {
  const started = await startTime(pid);
  return started ? { pid, started, scope: await scope() } : undefined;
}

/** No clock is consulted, so a laptop that slept all night changes nothing. */
export async function liveness(identity: ProcessIdentity): Promise<'alive' | 'dead' | 'elsewhere'> {
  if (identity.scope !== (await scope())) return 'elsewhere';
  return (await startTime(identity.pid)) === identity.started ? 'alive' : 'dead';
}

async function scope(): Promise<string> {
  // A Mac's host name changes with the network that it joins.
  if (process.platform !== 'linux') return process.platform;
  return `${hostname()} ${await readlink('/proc/self/ns/pid')}`;
}

async function startTime(pid: number): Promise<string | undefined> {
  if (process.platform === 'linux') return linuxStartTime(pid);
  const ask =
    process.platform === 'win32'
      ? ['powershell', '-NoProfile', '-Command', `(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`]
      : ['ps', '-o', 'lstart=', '-p', String(pid)];
  const { code, stdout } = await capture(ask, { env: { LC_ALL: 'C', TZ: 'UTC' } });
  return (code === 0 && stdout.trim()) || undefined;
}

async function linuxStartTime(pid: number): Promise<string | undefined> {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => undefined);
  // The name before these fields may itself hold spaces and brackets.
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!fields || fields[0] === 'Z') return undefined;
  const boot = await readFile('/proc/sys/kernel/random/boot_id', 'utf8');
  return `${boot.slice(0, 8)}-${fields[19]}`;
}

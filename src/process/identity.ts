import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { platform } from './platform';
import { capture } from './spawn';

/** Pids are reused, so a process is identified by its pid together with its start time. */
export interface ProcessIdentity {
  pid: number;
  started: string;
  /** The machine or container to which the pid belongs. */
  scope: string;
}

/** Every lock asks for this, and on Windows each asking starts PowerShell. */
let ownStart: string | undefined;

/** Returns undefined if no such process is running. */
export async function identify(pid: number): Promise<ProcessIdentity | undefined> {
  const started = pid === process.pid ? (ownStart ??= await startTime(pid)) : await startTime(pid);
  return started ? { pid, started, scope: scope() } : undefined;
}

/** Each check starts a process on macOS and Windows, so a positive answer is cached while the pid still exists. */
const confirmed = new Map<string, number>();
const CONFIRMED_MS = platform.processes ? 30_000 : 0;

/** No timeout is involved, so a process still counts as alive after the machine has slept. */
export async function liveness(identity: ProcessIdentity): Promise<'alive' | 'dead' | 'elsewhere'> {
  const { pid, started } = identity;
  if (identity.scope !== scope()) return 'elsewhere';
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

function scope(): string {
  return platform.processes?.scope ?? `${hostname()} ${readlinkSync('/proc/self/ns/pid')}`;
}

async function startTime(pid: number): Promise<string | undefined> {
  const query = platform.processes?.startTime(pid);
  if (!query) return linuxStartTime(pid);
  // The query is retried, so that one failure does not make a live run look dead.
  for (let tries = 0; tries < 3 && isInUse(pid); tries++) {
    const { code, stdout } = await capture(query.argv, { env: { LC_ALL: 'C', TZ: 'UTC' } });
    if (code === 0 && stdout.trim()) return query.read(stdout);
  }
  return undefined;
}

function linuxStartTime(pid: number): string | undefined {
  const stat = statOf(pid);
  // The name before these fields may itself hold spaces and brackets.
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!fields || fields[0] === 'Z') return undefined;
  const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8');
  return `${boot.slice(0, 8)}-${fields[19]}`;
}

/** This file is in memory, and a read through the thread pool costs ten times as much. */
function statOf(pid: number): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // Running out of file handles says nothing about the process.
    if (code === 'EMFILE' || code === 'ENFILE') throw error;
    return undefined;
  }
}

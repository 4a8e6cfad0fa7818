import type { Readable } from 'node:stream';
import { drain, type Launch, start } from './spawn';
import { endTree, TREE_VARIABLE } from './tree';

export interface Supervision extends Launch {
  /** Marks the process and all its descendants: see `endTree`. */
  tag: string;
  signal: AbortSignal;
  timeLimitMs: number;
  onLine: (line: string, stream: 'stdout' | 'stderr') => void;
  onStart?: (pid: number) => void;
  /** This is called after each chunk of output, with the last incomplete line. */
  onBurst?: (unfinished: string, stream: 'stdout' | 'stderr') => void;
  onStdoutEnd?: () => void;
}

export type Ending =
  | { kind: 'exited'; code: number }
  /** Something else killed the process, such as a system that is out of memory. A crash counts as an exit. */
  | { kind: 'killed' }
  | { kind: 'timed_out' }
  | { kind: 'aborted' }
  | { kind: 'unstartable'; message: string };

/** The rest of a longer line is dropped, so that no output can fill the memory. */
const LONGEST_LINE = 2_000_000;
const TICK_MS = 250;

/**
 * Runs an argv, or a string through the system's shell. However the command ends, its whole process tree is ended
 * before this resolves.
 */
export async function supervise(command: readonly string[] | string, how: Supervision): Promise<Ending> {
  if (how.signal.aborted) return { kind: 'aborted' };
  const shell = typeof command === 'string';
  const child = start(
    shell ? [command] : command,
    { ...how, env: { ...how.env, [TREE_VARIABLE]: how.tag } },
    { shell, detached: process.platform !== 'win32' },
  );
  if (child.pid) how.onStart?.(child.pid);
  if (child.stdout) readLines(child.stdout, 'stdout', how);
  if (child.stderr) readLines(child.stderr, 'stderr', how);

  const over = new AbortController();
  const ending = await new Promise<Ending>((resolve) => {
    child.once('exit', (code, signal) =>
      resolve(
        signal === 'SIGKILL' || signal === 'SIGTERM'
          ? { kind: 'killed' }
          : { kind: 'exited', code: code ?? 1 },
      ),
    );
    child.once('error', (error) => resolve({ kind: 'unstartable', message: error.message }));
    how.signal.addEventListener('abort', () => resolve({ kind: 'aborted' }), { signal: over.signal });
    afterAwakeTime(how.timeLimitMs, over.signal, () => resolve({ kind: 'timed_out' }));
  });
  over.abort();
  // A process group outlives its leader, but on Windows an exited leader's pid may already have been reused.
  const leaderGone = process.platform === 'win32' && ending.kind === 'exited';
  await endTree(how.tag, leaderGone ? undefined : child.pid);
  await drain(child);
  return ending;
}

/** Counts ticks rather than reading a clock, so that time spent asleep is not held against the process. */
function afterAwakeTime(ms: number, cancel: AbortSignal, then: () => void): void {
  let left = ms;
  const timer = setInterval(() => (left -= TICK_MS) <= 0 && then(), TICK_MS);
  cancel.addEventListener('abort', () => clearInterval(timer));
}

function readLines(stream: Readable, name: 'stdout' | 'stderr', how: Supervision): void {
  let pending = '';
  stream.setEncoding('utf8');
  stream.on('data', (chunk: string) => {
    for (const [index, piece] of chunk.split('\n').entries()) {
      if (index > 0) {
        how.onLine(pending.endsWith('\r') ? pending.slice(0, -1) : pending, name);
        pending = '';
      }
      if (pending.length < LONGEST_LINE) pending += piece;
    }
    how.onBurst?.(pending, name);
  });
  stream.on('end', () => {
    if (pending) how.onLine(pending, name);
    if (name === 'stdout') how.onStdoutEnd?.();
  });
}

import type { Readable } from 'node:stream';
import { platform } from './platform';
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
  /** Asks the process to stop, after an abort or a time-out. Its tree is ended once this resolves, so it must be brief. */
  windDown?: () => Promise<void>;
}

export type Ending =
  | { kind: 'exited'; code: number }
  /** Something else killed the process, such as a system that is out of memory. A crash counts as an exit. */
  | { kind: 'killed' }
  | { kind: 'timed_out' }
  | { kind: 'aborted' }
  | { kind: 'unstartable'; message: string };

/** The rest of a longer line is dropped, so that no output can fill the memory. */
export const LONGEST_LINE = 2_000_000;
const TICK_MS = 250;

const withWindDown = new Set<Promise<unknown>>();

/** After an abort, whoever would end a whole tag waits for this, so as not to cut a `windDown` short. */
export const woundDown = (): Promise<unknown> => Promise.allSettled(withWindDown);

/** Marks work that ends by itself soon after an abort, and that `woundDown` waits for. */
export function windsDown<T>(work: Promise<T>): Promise<T> {
  withWindDown.add(work);
  return work.finally(() => withWindDown.delete(work));
}

/**
 * Runs an argv, or a string through the system's shell. However the command ends, its whole process tree is ended
 * before this resolves.
 */
export function supervise(command: readonly string[] | string, how: Supervision): Promise<Ending> {
  const ending = runToEnd(command, how);
  return how.windDown ? windsDown(ending) : ending;
}

async function runToEnd(command: readonly string[] | string, how: Supervision): Promise<Ending> {
  if (how.signal.aborted) return { kind: 'aborted' };
  const shell = typeof command === 'string';
  const child = start(
    shell ? [command] : command,
    { ...how, env: { ...how.env, [TREE_VARIABLE]: how.tag } },
    { shell, detached: !platform.killTreeCommand },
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
  if (ending.kind === 'aborted' || ending.kind === 'timed_out') await how.windDown?.();
  // A process group outlives its leader, but on Windows an exited leader's pid may already have been reused.
  const leaderGone = platform.killTreeCommand && ending.kind === 'exited';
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

export function readLines(
  stream: Readable,
  name: 'stdout' | 'stderr',
  how: Pick<Supervision, 'onLine' | 'onBurst' | 'onStdoutEnd'>,
): void {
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

import { type ChildProcess, spawn as spawnPlainly, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import crossSpawn from 'cross-spawn';
import { bypassShim } from './cmd-shim';
import { platform } from './platform';

/** These variables are added to this process's own. A value of `undefined` removes one. */
export type Environment = Record<string, string | undefined>;

export interface Launch {
  cwd?: string;
  env?: Environment;
  /** A stream keeps stdin open until it ends, so that the caller can reply to what the process prints. */
  input?: string | Readable;
}

/** These variables would change how a child runs Electron, or point its git at the repository of a calling hook. */
const NEVER_INHERITED: Environment = {
  ELECTRON_RUN_AS_NODE: undefined,
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
};

export function start(argv: readonly string[], launch: Launch, options: SpawnOptions = {}): ChildProcess {
  const [program = '', ...args] = options.shell
    ? argv.map((command) => platform.shellCommand(command))
    : bypassShim(argv, launch.cwd ?? '.', platform);
  const env = { ...process.env, ...NEVER_INHERITED, ...launch.env };
  // On Windows, cross-spawn would report a shell's exit code 1 as a missing program.
  const spawn = options.shell ? spawnPlainly : crossSpawn;
  const child = spawn(program, args, { cwd: launch.cwd, env, windowsHide: true, ...options });
  // A child is free to exit without reading its input.
  const stdin = child.stdin?.on('error', () => undefined);
  if (typeof launch.input !== 'object') stdin?.end(launch.input);
  else if (stdin) launch.input.pipe(stdin);
  return child;
}

const DRAIN_MS = 1000;

/** Reads what an ended child wrote, without waiting for a descendant that still holds its pipes. */
export async function drain(child: ChildProcess): Promise<void> {
  const pipes = [child.stdout, child.stderr].flatMap((pipe) => pipe ?? []);
  const ended = Promise.allSettled(pipes.map((pipe) => finished(pipe, { writable: false })));
  // After the machine sleeps, the timer fires at once, so the pipes get one more turn of the event loop.
  await Promise.race([ended, sleep(DRAIN_MS, undefined, { ref: false }).then(() => nextTurn())]);
  pipes.forEach((pipe) => pipe.destroy());
}

export interface Captured {
  code: number;
  stdout: string;
  stderr: string;
  /** A signal ended the process, so it had no chance to clean up. */
  killed: boolean;
}

/** Starting a process blocks for some milliseconds, so each start gets its own turn of the event loop. */
let lastTurn = Promise.resolve();

/**
 * Runs a short command and collects its output in memory. Rejects if the program cannot be started. With `apart`, it is
 * kept from this process's terminal, and is killed outright at the time-out, as an interactive shell must be. `output`
 * takes stdout instead.
 */
export async function capture(
  argv: readonly string[],
  launch: Launch & { timeout?: number; encoding?: 'utf8' | 'latin1'; apart?: boolean; output?: Writable },
): Promise<Captured> {
  await (lastTurn = lastTurn.then(() => nextTurn()));
  const child = start(argv, launch, { detached: launch.apart });
  // Node's own timeout would keep this process alive after a program that could not be started.
  const timer =
    launch.timeout && setTimeout(() => child.kill(launch.apart ? 'SIGKILL' : 'SIGTERM'), launch.timeout);
  const output = { stdout: '', stderr: '' };
  const piped = launch.output && child.stdout && pipeline(child.stdout, launch.output).catch(() => undefined);
  for (const name of piped ? (['stderr'] as const) : (['stdout', 'stderr'] as const))
    child[name]
      ?.setEncoding(launch.encoding ?? 'utf8')
      .on('data', (chunk: string) => (output[name] += chunk));
  await once(child, 'exit').finally(() => clearTimeout(timer));
  await piped;
  await drain(child);
  return { code: child.exitCode ?? 1, killed: child.exitCode === null, ...output };
}

/** Starts a process that outlives this one, and returns its pid. */
export async function startDetached(argv: readonly string[], launch: Launch): Promise<number> {
  const child = start(argv, launch, { detached: true, stdio: 'ignore' });
  await once(child, 'spawn');
  child.unref();
  return child.pid ?? 0;
}

/** Starts a program whose stdin stays open until the result is called or this process ends. A failure is ignored. */
export function startTied(
  [program = '', ...args]: readonly string[],
  launch: Launch & { apart?: boolean },
): () => void {
  const child = spawnPlainly(program, args, {
    cwd: launch.cwd,
    env: { ...process.env, ...NEVER_INHERITED, ...launch.env },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: launch.apart,
    windowsHide: true,
  });
  child.on('error', () => undefined).unref();
  return () => void child.stdin?.destroy();
}

/** Lends this process's terminal to a program until it exits. Ctrl+C is then that program's to handle. */
export async function attach(argv: readonly string[], launch: Launch): Promise<void> {
  const ignore = (): void => undefined;
  process.on('SIGINT', ignore);
  const child = start(argv, launch, { stdio: 'inherit', windowsHide: false });
  await once(child, 'exit').finally(() => process.off('SIGINT', ignore));
}

import type { ChildProcess, SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import spawn from 'cross-spawn';

/** Added to this process's own variables. `undefined` removes one. */
export type Environment = Record<string, string | undefined>;

export interface Launch {
  cwd?: string;
  env?: Environment;
  input?: string;
}

/** What would make a child an Electron in disguise, or aim its git at the repository of a calling hook. */
const NEVER_INHERITED: Environment = {
  ELECTRON_RUN_AS_NODE: undefined,
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
};

export function start(argv: readonly string[], launch: Launch, options: SpawnOptions = {}): ChildProcess {
  const [program = '', ...args] = argv;
  const env = { ...process.env, ...NEVER_INHERITED, ...launch.env };
  const child = spawn(program, args, { cwd: launch.cwd, env, windowsHide: true, ...options });
  // A child is free to exit without reading its input.
  child.stdin?.on('error', () => undefined).end(launch.input);
  return child;
}

export interface Captured {
  code: number;
  stdout: string;
  stderr: string;
}

/** For short commands with modest output. Rejects when the program cannot be started. */
export async function capture(
  argv: readonly string[],
  launch: Launch & { timeout?: number },
): Promise<Captured> {
  const child = start(argv, launch, { timeout: launch.timeout });
  const [stdout, stderr] = await Promise.all([
    child.stdout ? text(child.stdout) : '',
    child.stderr ? text(child.stderr) : '',
    once(child, 'close'),
  ]);
  return { code: child.exitCode ?? 1, stdout, stderr };
}

/** Starts a process that outlives this one, and returns its pid. */
export async function startDetached(argv: readonly string[], launch: Launch): Promise<number> {
  const child = start(argv, launch, { detached: true, stdio: 'ignore' });
  await once(child, 'spawn');
  child.unref();
  return child.pid ?? 0;
}

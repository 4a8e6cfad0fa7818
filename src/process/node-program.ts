import { platform } from './platform';
import { capture } from './spawn';
import { isOlder } from './version';

/** The first with `AbortSignal.any`. */
export const OLDEST_NODE = '20.3';

export interface NodeProgram {
  program: string;
  version: string;
}

/**
 * The Node that `node` starts. A version manager's shim, such as Volta's, runs it as a child, so the pid of the shim
 * would not be the runner's.
 */
export async function nodeOnPath(): Promise<NodeProgram | undefined> {
  const argv = ['node', '-p', 'JSON.stringify([process.execPath,process.versions.node])'];
  try {
    const { stdout } = await capture(argv, { timeout: 10_000 });
    const [program, version] = JSON.parse(stdout.trim().split('\n').at(-1) ?? '') as [string, string];
    return { program, version };
  } catch {
    return undefined;
  }
}

/**
 * This process's own runtime, which for the editor's needs `ELECTRON_RUN_AS_NODE`. On Windows a runner would then
 * block the editor's updates, so the Node on PATH is taken if it is new enough.
 */
export async function nodeProgram(system = platform): Promise<string> {
  const found = system.locksRunningPrograms ? await nodeOnPath() : undefined;
  return found && !isOlder(found.version, OLDEST_NODE) ? found.program : process.execPath;
}

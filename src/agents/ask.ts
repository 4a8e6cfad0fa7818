import { capture, type Captured, type Environment } from '../process/spawn';

const TIMEOUT_MS = 10_000;

/** Runs a short command such as `--version`. Returns undefined if the CLI cannot be started. */
export function ask(argv: string[], cwd: string, env?: Environment): Promise<Captured | undefined> {
  return capture(argv, { cwd, env, timeout: TIMEOUT_MS }).catch(() => undefined);
}

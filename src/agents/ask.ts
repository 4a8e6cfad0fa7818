import { capture, type Captured } from '../process/spawn';

const TIMEOUT_MS = 10_000;

/** Runs a short command such as `--version`. Returns undefined if the CLI cannot be started. */
export function ask(argv: string[], cwd: string): Promise<Captured | undefined> {
  return capture(argv, { cwd, timeout: TIMEOUT_MS }).catch(() => undefined);
}

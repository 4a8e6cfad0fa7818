import { capture, type Captured } from '../process/spawn';

const PATIENCE_MS = 10_000;

/** Asks a CLI about itself. Undefined when it cannot be started. */
export function ask(argv: string[], cwd: string): Promise<Captured | undefined> {
  return capture(argv, { cwd, timeout: PATIENCE_MS }).catch(() => undefined);
}

import { window } from 'vscode';

/** The Junro output channel. `activate` owns it. */
export const log = window.createOutputChannel('Junro', { log: true });

/** For work that nobody is waiting on: `promise.catch(logError)`. */
export function logError(error: unknown): void {
  log.error(error instanceof Error ? error : String(error));
}

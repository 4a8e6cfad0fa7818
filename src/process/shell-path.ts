import { userInfo } from 'node:os';
import { platform } from './platform';
import type { Platform } from './platform/platform';
import { capture } from './spawn';

const TIME_LIMIT_MS = 10_000;
let asked: Promise<void> | undefined;

/**
 * A program that was started from the Dock has only the system's folders on PATH, and hands that to its MCP servers.
 * No agent and few checks are found there, so this process takes the PATH of the person's shell.
 */
export async function adoptShellPath(system: Platform = platform): Promise<void> {
  if (system.desktopPath && process.env.PATH === system.desktopPath) await (asked ??= askShell());
}

async function askShell(): Promise<void> {
  const shell = process.env.SHELL || userInfo().shell || 'sh';
  // `env` prints the same under any shell, and its line can be told from a profile's greetings.
  const answer = await capture([shell, '-i', '-l', '-c', 'echo; /usr/bin/env'], {
    timeout: TIME_LIMIT_MS,
    apart: true,
  }).catch(() => undefined);
  process.env.PATH = /^PATH=(.+)/m.exec(answer?.stdout ?? '')?.[1] ?? process.env.PATH;
}

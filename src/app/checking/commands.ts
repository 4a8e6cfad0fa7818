import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { LogEntry } from '../../core/run/log';
import { supervise } from '../../process/supervise';
import { type Config, loadConfig } from '../config/config';
import type { Project } from '../project';

// This file runs the project's commands, which come only from its configuration.

/** Commands are run either for a runner or, in Apply and Undo, for the person. */
export interface CommandContext {
  project: Project;
  config: Config;
  /** Marks the processes, so that they can be found and ended. */
  tag: string;
  signal: AbortSignal;
  log: (entry: LogEntry) => void;
  onStart?: (pid: number) => void;
}

export type Watcher = Partial<Pick<CommandContext, 'signal' | 'log'>>;

export async function contextFor(project: Project, { signal, log }: Watcher): Promise<CommandContext> {
  return {
    project,
    config: await loadConfig(project.root),
    tag: `person-${randomUUID().slice(0, 8)}`,
    signal: signal ?? new AbortController().signal,
    log: log ?? (() => undefined),
  };
}

export const lockFolder = ({ store }: Project, name: string): string => join(store.folder, 'locks', name);

const LINES_KEPT = 80;
const LONGEST_LINE = 400;

/** Returns undefined on success, and otherwise the output. `baseline` means that the card's work is not in the folder. */
export async function runCommand(
  { config, tag, signal, log, onStart }: CommandContext,
  folder: string,
  command: string,
  baseline?: boolean,
): Promise<string | undefined> {
  const lines: string[] = [];
  log({ type: 'command', command, baseline });
  const ending = await supervise(command, {
    cwd: folder,
    // Keeps test runners out of watch mode.
    env: { CI: 'true', NO_COLOR: '1' },
    tag,
    signal,
    timeLimitMs: config.timeLimitMinutes * 60_000,
    onStart,
    onLine: (line) => {
      const text = stripVTControlCharacters(line.slice(0, LONGEST_LINE));
      log({ type: 'output', text });
      // The middle is dropped, because the first failure is often the cause and the last lines are the summary.
      if (lines.push(text) > LINES_KEPT) lines.splice(LINES_KEPT / 2, 2, '[…]');
    },
  });
  signal.throwIfAborted();
  if (ending.kind === 'exited' && ending.code === 0) return undefined;
  const how =
    ending.kind === 'exited'
      ? `exit ${ending.code}`
      : ending.kind === 'unstartable'
        ? ending.message
        : ending.kind.replace('_', ' ');
  return [...lines, `[${how}]`].join('\n');
}

import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { LogEntry } from '../../core/run/log';
import { supervise } from '../../process/supervise';
import { type Config, loadConfig } from '../config/config';
import type { Project } from '../project';

// The project's own commands. They come from its configuration and nowhere else.

/** On whose behalf commands are run: a runner's, or the person's for Apply and Undo. */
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

/** Undefined when the command succeeds; otherwise the end of its output. `baseline` says that the card's work is not there. */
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
      // The first failure is often the cause and the last lines are the summary, so the middle gives way.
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

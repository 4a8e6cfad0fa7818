import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { LogEntry } from '../../core/run/log';
import { type Ending, supervise } from '../../process/supervise';
import { type Config, loadConfig } from '../config/config';
import type { Project } from '../project';
import type { Checked, Subject } from './checks';
import { runEnvironment } from './environment';

// This file runs the project's commands, which come only from its configuration.

export interface Included {
  from: string;
  files: string[];
}

/** Commands are run either for a runner or, in Apply and Undo, for the person. */
export interface CommandContext {
  project: Project;
  config: Config;
  /** Marks the processes, so that they can be found and ended. */
  tag: string;
  /** The first of the run's ten ports. For the person's commands, ports are taken only while checks run. */
  port?: number;
  signal: AbortSignal;
  log: (entry: LogEntry) => void;
  onStart?: (pid: number) => void;
  /** On an engine, the ignored files that came with the job. Otherwise they are in the person's checkout. */
  included?: Included;
  /** Hears which exclusive check is waited for, and then that the wait is over. */
  onWait?: (check?: string) => Promise<void>;
  /** Set when commits are checked on an engine. */
  checkElsewhere?: (context: CommandContext, commit: string, subject?: Subject) => Promise<Checked>;
}

export type Watcher = Partial<Pick<CommandContext, 'signal' | 'log' | 'checkElsewhere'>>;

export async function contextFor(
  project: Project,
  { signal, log, checkElsewhere }: Watcher,
): Promise<CommandContext> {
  return {
    project,
    config: await loadConfig(project.root),
    tag: `person-${randomUUID().slice(0, 8)}`,
    signal: signal ?? new AbortController().signal,
    log: log ?? (() => undefined),
    checkElsewhere,
  };
}

export const lockFolder = ({ store }: Project, name: string): string => join(store.folder, 'locks', name);

const LINES_KEPT = 80;
const LONGEST_LINE = 400;

/** Returns undefined on success, and otherwise the output. `baseline` means that the card's work is not in the folder. */
export async function runCommand(
  { config, tag, port, signal, log, onStart }: CommandContext,
  folder: string,
  command: string,
  baseline?: boolean,
): Promise<string | undefined> {
  const lines: string[] = [];
  log({ type: 'command', command, baseline });
  const ending = await supervise(command, {
    cwd: folder,
    // `CI` keeps test runners out of watch mode.
    env: { ...runEnvironment(port), CI: 'true', NO_COLOR: '1' },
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
  return [...lines, wordCommandEnd(ending)].join('\n');
}

export function wordCommandEnd(ending: Ending): string {
  const how =
    ending.kind === 'exited'
      ? `exit ${ending.code}`
      : ending.kind === 'unstartable'
        ? ending.message
        : ending.kind.replace('_', ' ');
  return `[${how}]`;
}

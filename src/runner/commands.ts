import { stripVTControlCharacters } from 'node:util';
import type { Cause } from '../core/run/run';
import type { Setback } from '../core/run/stages';
import { supervise } from '../process/supervise';
import { type Job, noteChild, showStep, updateRun } from './job';

// The project's own commands. They come from its configuration and nowhere else.

const LINES_KEPT = 80;
const LONGEST_LINE = 400;

/** Undefined when the command succeeds; otherwise the end of its output. */
export async function runCommand(
  job: Job,
  folder: string,
  command: string,
  baseline?: true,
): Promise<string | undefined> {
  const lines: string[] = [];
  job.log({ type: 'command', command, baseline });
  const ending = await supervise(command, {
    cwd: folder,
    // Keeps test runners out of watch mode.
    env: { CI: 'true', NO_COLOR: '1' },
    tag: job.run.id,
    signal: job.signal,
    timeLimitMs: job.config.timeLimitMinutes * 60_000,
    onStart: (pid) => noteChild(job, pid),
    onLine: (line) => {
      const text = stripVTControlCharacters(line.slice(0, LONGEST_LINE));
      job.log({ type: 'output', text });
      // The first failure is often the cause and the last lines are the summary, so the middle gives way.
      if (lines.push(text) > LINES_KEPT) lines.splice(LINES_KEPT / 2, 2, '[…]');
    },
  });
  job.signal.throwIfAborted();
  if (ending.kind === 'exited' && ending.code === 0) return undefined;
  const how =
    ending.kind === 'exited'
      ? `exit ${ending.code}`
      : ending.kind === 'unstartable'
        ? ending.message
        : ending.kind.replace('_', ' ');
  return [...lines, `[${how}]`].join('\n');
}

export async function runSetup(job: Job, folder: string): Promise<Setback | undefined> {
  const command = job.config.setup;
  if (!command) return undefined;
  // A run that holds the landing turn keeps it.
  if (job.run.step !== 'landing') await showStep(job, 'setup');
  const detail = await runCommand(job, folder, command);
  return detail === undefined ? undefined : { kind: 'setup', command, detail };
}

export interface Failure extends Cause {
  kind: 'checks';
  command: string;
}

/** Runs every check, so that one that was already failing cannot hide another. */
export async function runChecks(job: Job, folder: string): Promise<Failure[]> {
  const failures: Failure[] = [];
  const checks = [];
  for (const [name, command] of Object.entries(job.config.checks)) {
    const detail = await runCommand(job, folder, command);
    const passed = detail === undefined;
    job.log({ type: 'check', name, passed });
    checks.push({ name, passed });
    if (!passed) failures.push({ kind: 'checks', command, detail });
  }
  if (checks.length > 0) await updateRun(job, { checks });
  return failures;
}

/** Which of these commands fail in a folder that the card has not touched. */
export async function failingIn(job: Job, folder: string, commands: string[]): Promise<string[]> {
  const failing = [];
  for (const command of commands)
    if ((await runCommand(job, folder, command, true)) !== undefined) failing.push(command);
  return failing;
}

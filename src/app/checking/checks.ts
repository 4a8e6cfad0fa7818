import type { Cause, CheckResult } from '../../core/run/run';
import { untrackedEntries } from '../../git/untracked';
import { type Check, checksOf } from '../config/config';
import { inCheckFolder } from './check-folder';
import { type CommandContext, runCommand } from './commands';
import { exclusively } from './exclusive';
import { takePorts } from './ports';

export interface Failure extends Cause {
  kind: 'checks' | 'setup';
  command: string;
}

export interface Checked {
  checks: CheckResult[];
  failures: Failure[];
  /** These files were in the folder after the checks, but are not in the commit. */
  generated: string[];
}

/** What is being checked: a card's work, the base without it, or only its tests, which are meant to fail. */
export type Subject = 'work' | 'base' | 'tests-alone';

/** Runs every check, so that one that was already failing cannot hide another. */
export async function runChecks(
  context: CommandContext,
  folder: string,
  subject: Subject = 'work',
): Promise<Checked> {
  const checked: Checked = { checks: [], failures: [], generated: [] };
  for (const check of checksOf(context.config)) {
    const { name, run: command } = check;
    const run = (): Promise<Tried> => tryCheck(context, folder, check, subject);
    const { detail, retries } = await (check.exclusive ? exclusively(context, name, run) : run());
    const passed = detail === undefined;
    const result = passed && retries > 0 ? { name, passed, retries } : { name, passed };
    if (subject === 'work') context.log({ type: 'check', ...result });
    checked.checks.push(result);
    if (!passed) checked.failures.push({ kind: 'checks', command, detail });
  }
  return checked;
}

interface Tried {
  /** The last try's output, if it failed. */
  detail?: string;
  retries: number;
}

/** The base gets its retries too, or a chance failure there would be taken for a check that was already failing. */
async function tryCheck(
  context: CommandContext,
  folder: string,
  check: Check,
  subject: Subject,
): Promise<Tried> {
  const allowed = subject === 'tests-alone' ? 0 : (check.retries ?? 0);
  for (let retries = 0; ; retries++) {
    const detail = await runCommand(context, folder, check.run, subject !== 'work');
    if (detail === undefined || retries === allowed) return { detail, retries };
    context.log({ type: 'check-again', name: check.name });
  }
}

/** Runs the checks in a clean checkout, so that the result depends only on this commit and its set-up. */
export async function checkCommit(
  context: CommandContext,
  commit: string,
  subject?: Subject,
): Promise<Checked> {
  if (Object.keys(context.config.checks).length === 0) return { checks: [], failures: [], generated: [] };
  if (context.checkElsewhere) return context.checkElsewhere(context, commit, subject);
  if (!context.port) {
    const { port, release } = await takePorts();
    return checkCommit({ ...context, port }, commit, subject).finally(release);
  }
  return inCheckFolder(context, commit, async (folder, failure) =>
    failure
      ? { checks: [], failures: [failure], generated: [] }
      : { ...(await runChecks(context, folder, subject)), generated: await untrackedEntries(folder) },
  );
}

/** Returns the first failure that `commit` has and `before` does not. */
export async function newFailure(
  context: CommandContext,
  commit: string,
  before: string,
): Promise<Failure | undefined> {
  const { failures } = await checkCommit(context, commit);
  const [first] = failures;
  // If the set-up failed, no check ran and there is nothing to compare.
  if (!first || first.kind === 'setup') return first;
  const old = (await checkCommit(context, before, 'base')).failures.map(({ command }) => command);
  return failures.find(({ command }) => !old.includes(command));
}

import type { Cause, Run } from '../../core/run/run';
import { untrackedEntries } from '../../git/untracked';
import { inCheckFolder } from './check-folder';
import { type CommandContext, runCommand } from './commands';

export interface Failure extends Cause {
  kind: 'checks' | 'setup';
  command: string;
}

export interface Checked {
  checks: NonNullable<Run['checks']>;
  failures: Failure[];
  /** These files were in the folder after the checks, but are not in the commit. */
  generated: string[];
}

/** Runs every check, so that one that was already failing cannot hide another. */
export async function runChecks(
  context: CommandContext,
  folder: string,
  baseline?: boolean,
): Promise<Checked> {
  const checked: Checked = { checks: [], failures: [], generated: [] };
  for (const [name, command] of Object.entries(context.config.checks)) {
    const detail = await runCommand(context, folder, command, baseline);
    const passed = detail === undefined;
    if (!baseline) context.log({ type: 'check', name, passed });
    checked.checks.push({ name, passed });
    if (!passed) checked.failures.push({ kind: 'checks', command, detail });
  }
  return checked;
}

/** Runs the checks in a clean checkout, so that the result depends only on this commit and its set-up. */
export async function checkCommit(
  context: CommandContext,
  commit: string,
  baseline?: boolean,
): Promise<Checked> {
  if (Object.keys(context.config.checks).length === 0) return { checks: [], failures: [], generated: [] };
  return inCheckFolder(context, commit, async (folder, failure) =>
    failure
      ? { checks: [], failures: [failure], generated: [] }
      : { ...(await runChecks(context, folder, baseline)), generated: await untrackedEntries(folder) },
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
  const old = (await checkCommit(context, before, true)).failures.map(({ command }) => command);
  return failures.find(({ command }) => !old.includes(command));
}

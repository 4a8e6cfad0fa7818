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
  /** What was in the folder afterwards and is not in the commit. */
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

/** The checks' word on exactly this commit: they run in a checkout of it that holds nothing else but its set-up. */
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

/** The first failure of `commit` that `before` does not have too. */
export async function newFailure(
  context: CommandContext,
  commit: string,
  before: string,
): Promise<Failure | undefined> {
  const { failures } = await checkCommit(context, commit);
  const [first] = failures;
  // A set-up that fails has kept the checks from saying anything.
  if (!first || first.kind === 'setup') return first;
  const old = (await checkCommit(context, before, true)).failures.map(({ command }) => command);
  return failures.find(({ command }) => !old.includes(command));
}

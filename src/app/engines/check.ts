import { isDeepStrictEqual } from 'node:util';
import type { Checked } from '../checking/checks';
import { checksOf, type Config, type Engine } from '../config/config';
import { type EngineContext, EngineFailure } from './engine';
import type { CheckJob } from './messages';
import { runJob } from './run-job';

/** `checkCommit`, on an engine. */
export async function checkOnEngine(
  context: EngineContext,
  engine: Engine,
  commit: string,
  subject: CheckJob['subject'] = 'work',
): Promise<Checked> {
  const outcome = await runJob(context, engine, {
    commit,
    write: () => Promise.resolve({ job: { kind: 'check', subject } }),
  });
  if (outcome.kind !== 'checked' || outcome.commit !== commit || !isComplete(outcome, context.config))
    throw new EngineFailure('garbled', outcome.kind);
  const { checks, failures, generated } = outcome;
  return { checks, failures, generated };
}

/** A result must account for every check, or for the set-up that kept them from running. */
export function isComplete({ checks, failures }: Checked, config: Config): boolean {
  const failed = failures.map(({ kind, command }) => [kind, command]);
  if (checks.length === 0) return isDeepStrictEqual(failed, [['setup', config.setup]]);
  const wanted = checksOf(config);
  return (
    checks.length === wanted.length &&
    wanted.every(({ name }, index) => checks[index]?.name === name) &&
    isDeepStrictEqual(
      failed,
      wanted.flatMap(({ run }, index) => (checks[index]?.passed ? [] : [['checks', run]])),
    )
  );
}

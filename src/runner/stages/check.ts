import { withRetriesOf } from '../../core/run/run';
import { PASSED, type Setback, type StageResult } from '../../core/run/stages';
import { deferUpdate, type Job } from '../job';
import type { Workplace } from '../workplaces/workplace';
import type { Progress } from './progress';

export async function check(job: Job, { place }: Progress): Promise<StageResult> {
  const back = await failureOf(job, place, false);
  return back ? { back } : PASSED;
}

/** Runs the checks. A check that fails without the card's work too is excused only if the person accepted the work. */
export async function failureOf(
  job: Job,
  place: Workplace,
  passedAlone: boolean,
): Promise<Setback | undefined> {
  const accepted = job.run.mode === 'accepted';
  const { checks, failures } = await place.check();
  const [first] = failures;
  const earlier = (passedAlone && job.run.checks) || [];
  if (checks.length > 0) deferUpdate(job, { checks: withRetriesOf(earlier, checks) });
  if (!first || first.kind === 'setup' || (passedAlone && !accepted)) return first;
  const old = await place.failingBefore();
  const fresh = failures.find(({ command }) => !old.includes(command));
  return fresh ?? (accepted ? undefined : { ...first, kind: 'already-failing' });
}

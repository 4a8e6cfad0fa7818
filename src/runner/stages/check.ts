import { PASSED, type Setback, type StageResult } from '../../core/run/stages';
import type { Job } from '../job';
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
  const failures = await place.check();
  if (failures.length === 0 || (passedAlone && !accepted)) return failures[0];
  const old = await place.failedBefore(failures.map(({ command }) => command));
  const fresh = failures.find(({ command }) => !old.includes(command));
  return fresh ?? (accepted ? undefined : { ...failures[0], kind: 'already-failing' });
}

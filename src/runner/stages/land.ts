import { PASSED, type StageResult } from '../../core/run/stages';
import type { Job } from '../job';
import { failureOf } from './check';
import type { Progress } from './progress';

/** Work that has to be carried onto a newer base is checked again there. It needs no new review. */
export async function land(job: Job, { place }: Progress): Promise<StageResult> {
  const back = await place.land(() => failureOf(job, place, true));
  return back ? { back } : PASSED;
}

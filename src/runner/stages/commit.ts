import { PASSED, type StageResult } from '../../core/run/stages';
import { type Job, updateRun } from '../job';
import type { Progress } from './progress';

export const FILES_KEPT = 30;

/** Makes the work one commit on its base, through the repository's hooks. */
export async function commit(job: Job, { place, work }: Progress): Promise<StageResult> {
  await updateRun(job, { files: work.changes.slice(0, FILES_KEPT).map(({ path }) => path) });
  const back = await place.save(work);
  return back ? { back } : PASSED;
}

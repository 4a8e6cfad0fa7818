import { parse } from 'jsonc-parser';
import { flagsOf, isPackageJson, type ManifestChange } from '../../core/review/flags';
import { PASSED, type StageResult } from '../../core/run/stages';
import { type Job, updateRun } from '../job';
import type { Progress } from './progress';

export const FILES_KEPT = 30;

/** Makes the work one commit on its base, through the repository's hooks. Its proof starts here. */
export async function commit(job: Job, progress: Progress): Promise<StageResult> {
  const { place, work } = progress;
  const files = work.changes.slice(0, FILES_KEPT).map(({ path }) => path);
  const back = await place.save(work);
  if (back) {
    await updateRun(job, { files });
    return { back };
  }
  const packageFiles = work.changes.filter(({ path }) => isPackageJson(path)).slice(0, FILES_KEPT);
  const manifests = await Promise.all(packageFiles.map(({ path }) => manifestChange(progress, path)));
  const proof = {
    conditions: [],
    ...(job.run.proof?.accepted && job.run.proof),
    commit: await place.commit(),
  };
  await updateRun(job, { files, proof, checks: undefined, flags: flagsOf(work.changes, manifests) });
  return PASSED;
}

export async function manifestChange({ place }: Progress, path: string): Promise<ManifestChange> {
  const [before, after] = (await place.texts(path)).map((text): unknown => parse(text));
  return { path, before, after };
}

import { parse } from 'jsonc-parser';
import { flagsOf, isPackageJson, type ManifestChange } from '../../core/review/flags';
import { PASSED, type StageResult } from '../../core/run/stages';
import { deferUpdate, FILES_KEPT, type Job } from '../job';
import type { Progress } from './progress';

/** Makes the work one commit on its base, through the repository's hooks. Its proof starts here. */
export async function commit(job: Job, progress: Progress): Promise<StageResult> {
  const { place, work } = progress;
  const files = work.changes.slice(0, FILES_KEPT).map(({ path }) => path);
  const back = await place.save(work);
  if (back) {
    deferUpdate(job, { files });
    return { back };
  }
  const packageFiles = work.changes.filter(({ path }) => isPackageJson(path)).slice(0, FILES_KEPT);
  const manifests = await Promise.all(packageFiles.map(({ path }) => manifestChange(progress, path)));
  const { mode, flags = [] } = job.run;
  const stillHolds = (mode === 'accepted' || mode === 'carried') && job.run.proof;
  deferUpdate(job, {
    files,
    proof: { conditions: [], ...stillHolds, commit: place.commit },
    checks: undefined,
    flags: [
      ...flagsOf(work.changes, manifests),
      ...flags.filter(({ kind }) => kind === 'checkout' || kind === 'denied-edits'),
    ],
  });
  return PASSED;
}

export async function manifestChange({ place }: Progress, path: string): Promise<ManifestChange> {
  const [before, after] = (await place.texts(path)).map((text): unknown => parse(text));
  return { path, before, after };
}

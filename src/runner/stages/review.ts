import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { readText } from '../../app/read-text';
import { tamperedFiles } from '../../core/run/check-tampering';
import type { Cause } from '../../core/run/run';
import { PASSED, type StageResult } from '../../core/run/stages';
import type { Job } from '../job';
import { FILES_KEPT } from './commit';
import type { Progress } from './progress';

export async function review(job: Job, progress: Progress): Promise<StageResult> {
  const cause = await forThePerson(job, progress);
  return cause ? { end: { outcome: 'review', cause } } : PASSED;
}

/** Why only the person can say that this work is done. */
async function forThePerson({ config }: Job, { place, work }: Progress): Promise<Cause | undefined> {
  const commands = Object.values(config.checks);
  if (commands.length === 0 && !config.acceptUnchecked) return { kind: 'no-checks' };
  if (work.nested?.length) return { kind: 'submodule', files: work.nested.map(({ path }) => path) };
  const texts = await Promise.all([place.manifestBefore(), readText(join(place.folder, 'package.json'))]);
  const [before, after] = texts.map((text): unknown => parse(text ?? ''));
  const files = tamperedFiles(work.changes, commands, { before, after }).slice(0, FILES_KEPT);
  return files.length > 0 ? { kind: 'checks-changed', files } : undefined;
}

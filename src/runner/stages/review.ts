import { checkCommands } from '../../app/config/config';
import { type Reviewer, reviewerOf } from '../../app/runs/reviewer';
import { isTestFile, removedTests, tamperedFiles } from '../../core/review/check-tampering';
import { isPackageJson } from '../../core/review/flags';
import type { Cause } from '../../core/run/run';
import { PASSED, type StageResult } from '../../core/run/stages';
import { FILES_KEPT, type Job, updateProof } from '../job';
import { askReviewer } from '../reviewing';
import { freeAgent } from '../session';
import { manifestChange } from './commit';
import type { Progress } from './progress';

/** Work that has passed the checks is judged by an agent that did not write it, and in some cases by the person. */
export async function review(job: Job, progress: Progress): Promise<StageResult> {
  await tryTestsAlone(job, progress);
  const reviewer = reviewerOf(job.config, job.run);
  const result = reviewer ? await askFreeReviewer(job, reviewer, progress) : PASSED;
  if (!('passed' in result)) return result;
  const cause = await forThePerson(job, progress, !!reviewer);
  return cause ? { end: { outcome: 'review', cause } } : PASSED;
}

async function askFreeReviewer(job: Job, usual: Reviewer, progress: Progress): Promise<StageResult> {
  const agent = await freeAgent(job, usual.agent, true);
  if (typeof agent !== 'string') return agent;
  return askReviewer(job, agent === usual.agent ? usual : { agent }, progress);
}

/** Tests that pass without the rest of the change prove nothing about it. */
async function tryTestsAlone(job: Job, { place, work }: Progress): Promise<void> {
  const tests = work.changes.filter(({ path, status }) => isTestFile(path) && status !== 'deleted');
  const onlyTests = work.changes.every(({ path }) => isTestFile(path));
  if (tests.length === 0 || onlyTests || Object.keys(job.config.checks).length === 0) return;
  await updateProof(job, { testsFailedBefore: await place.failsWithOnly(tests.map(({ path }) => path)) });
}

/** Why only the person can say that this work is done. */
async function forThePerson(
  { config }: Job,
  progress: Progress,
  reviewed: boolean,
): Promise<Cause | undefined> {
  const { changes, nested } = progress.work;
  const commands = checkCommands(config);
  if (commands.length === 0 && !config.acceptUnchecked) return { kind: 'no-checks' };
  if (nested?.length) return { kind: 'submodule', files: nested.map(({ path }) => path) };
  const manifests = changes.filter(({ path }) => isPackageJson(path)).map(({ path }) => path);
  const changed = await Promise.all(
    [...new Set(['package.json', ...manifests])].map((path) => manifestChange(progress, path)),
  );
  const tampered = changed.flatMap((manifest) => tamperedFiles(changes, commands, manifest));
  // A reviewer has been told of the removed tests, and has judged them.
  const files = [...new Set([...tampered, ...(reviewed ? [] : removedTests(changes))])].slice(0, FILES_KEPT);
  return files.length > 0 ? { kind: 'checks-changed', files } : undefined;
}

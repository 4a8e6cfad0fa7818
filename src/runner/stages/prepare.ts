import { leftBehindBy } from '../../agents/registry';
import { PASSED, type StageResult } from '../../core/run/stages';
import { saveBrief } from '../authoring';
import { type Job, updateRun } from '../job';
import type { Progress } from './progress';

/** Makes the card's folder ready, with the work of its earlier runs on the newest base. */
export async function prepare(job: Job, progress: Progress): Promise<StageResult> {
  const { card, run } = job;
  if (run.edits) {
    // An earlier run may have been another agent's, and have been stopped with its files still there.
    progress.observation = await progress.place.open(leftBehindBy(card.runs.map(({ agent }) => agent)));
    if (card.runs.length > 1) await takeUpEarlierWork(job, progress);
  }
  if (run.mode === 'opening') await saveBrief(job, progress);
  return PASSED;
}

async function takeUpEarlierWork(job: Job, progress: Progress): Promise<void> {
  const { card, run } = job;
  progress.work = await progress.place.look();
  if (progress.work.changes.length === 0) {
    // The work that was to be reviewed has been discarded.
    if (run.mode === 'resumed') await updateRun(job, { mode: 'supervised' });
    return;
  }
  const earlier = card.runs.findLast(({ edits, outcome }) => edits && outcome);
  const account = run.account ?? (earlier?.outcome === 'landed' ? undefined : earlier?.account);
  if (account) await updateRun(job, { account, summary: account.summary });
}

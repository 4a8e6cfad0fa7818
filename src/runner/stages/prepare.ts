import { leftBehindBy } from '../../agents/registry';
import { PASSED, type StageResult } from '../../core/run/stages';
import type { Job } from '../job';
import { saveBrief } from '../session';
import type { Progress } from './progress';

/** Makes the card's folder ready, with the work of its earlier runs on the newest base. */
export async function prepare(job: Job, progress: Progress): Promise<StageResult> {
  const { card, run } = job;
  if (run.edits) {
    // An earlier run may have been another agent's, and have been stopped with its files still there.
    progress.observation = await progress.place.open(leftBehindBy(card.runs.map(({ agent }) => agent)));
    if (card.runs.length > 1) progress.work = await progress.place.look();
  }
  if (run.mode === 'opening') await saveBrief(job, progress);
  return PASSED;
}

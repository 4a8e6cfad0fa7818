import { PASSED, type StageResult } from '../../core/run/stages';
import { verdictOn } from '../../core/run/verdict';
import type { Job } from '../job';
import { askAgent, budgetLeft, submittedSession } from '../session';
import type { Progress } from './progress';
import { research } from './research';

const OUT_OF_BUDGET: StageResult = { end: { outcome: 'interrupted', cause: { kind: 'budget' } } };
const isSpent = async (job: Job): Promise<boolean> => ((await budgetLeft(job)) ?? Infinity) <= 0;

/** One attempt at the card: a fresh agent session, or the answer that its holder handed in. */
export async function author(job: Job, progress: Progress): Promise<StageResult> {
  if (!job.run.edits) return research(job);
  if (await isSpent(job)) return OUT_OF_BUDGET;
  const session =
    job.run.mode === 'submitted'
      ? await submittedSession(job)
      : await askAgent(job, progress.place.folder, progress);
  job.signal.throwIfAborted();
  progress.work = await progress.place.look();
  const end = verdictOn(session, { edits: true, changed: progress.work.changes.length > 0 });
  if (end?.cause?.kind === 'agent' && (await isSpent(job))) return OUT_OF_BUDGET;
  return end ? { end } : PASSED;
}

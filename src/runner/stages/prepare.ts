import { leftBehindBy } from '../../agents/registry';
import { obstaclesInGit } from '../../app/runs/obstacles';
import { wordRefusal } from '../../app/wording/refusal';
import { PASSED, type StageResult } from '../../core/run/stages';
import { requireSigner } from '../../git/trial';
import { saveBrief } from '../authoring';
import { type Job, updateRun } from '../job';
import type { Progress } from './progress';

/** Makes the card's folder ready, with the work of its earlier runs on the newest base. */
export async function prepare(job: Job, progress: Progress): Promise<StageResult> {
  const { card, run } = job;
  const { place } = progress;
  // Whoever sent the card may have had a terminal to sign with. A runner has none.
  if (run.edits && job.project.git) await requireSigner(job.project.root);
  // An earlier run may have been another agent's, and have been stopped with its files still there.
  if (run.edits)
    await place.open(
      leftBehindBy(
        card.runs.map(({ agent }) => agent),
        job.config.agents,
      ),
    );
  // Work that is handed in or accepted is carried as a commit, and its folder is left as it is.
  if (run.mode !== 'submitted' && run.mode !== 'accepted') {
    const refusal = (
      await obstaclesInGit(job.project, await job.project.store.read(), [card], () => run.edits, true)
    ).get(card.id);
    if (refusal)
      return { end: { outcome: 'failed', cause: { kind: 'obstacle', detail: wordRefusal(refusal) } } };
    if (run.edits) progress.observation = await place.catchUp();
  }
  if (run.edits && card.runs.length > 1) await takeUpEarlierWork(job, progress);
  if (run.mode === 'opening') await saveBrief(job, progress);
  return PASSED;
}

async function takeUpEarlierWork(job: Job, progress: Progress): Promise<void> {
  const { card, run } = job;
  progress.work = await progress.place.look();
  if (progress.work.changes.length === 0 && run.mode !== 'carried') {
    // The work that was to be reviewed has been discarded.
    if (run.mode === 'resumed') await updateRun(job, { mode: 'supervised' });
    return;
  }
  const earlier = card.runs.findLast(({ edits, outcome }) => edits && outcome);
  if (earlier?.outcome === 'landed' && !earlier.setAside) return;
  const account = run.account ?? earlier?.account;
  const proof = run.mode === 'carried' ? earlier?.proof : run.proof;
  await updateRun(job, { account, proof, summary: account?.summary ?? run.summary });
}

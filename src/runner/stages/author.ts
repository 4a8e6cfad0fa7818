import { isCustom } from '../../agents/registry';
import { judgeAnswer } from '../../core/run/judge-answer';
import type { StageResult } from '../../core/run/stages';
import { uncommittedFiles } from '../../git/checkout';
import { askAuthor, submittedSession } from '../authoring';
import { addFlag, deferUpdate, FILES_KEPT, type Job } from '../job';
import { freeAgent, isOutOfBudget, OUT_OF_BUDGET } from '../session';
import type { Progress } from './progress';
import { research } from './research';

/** One attempt at the card: a fresh agent session, or the answer that its holder handed in. */
export async function author(job: Job, progress: Progress): Promise<StageResult> {
  if (await isOutOfBudget(job)) return OUT_OF_BUDGET;
  const free = await freeAgent(job, job.run.agent, false);
  if (typeof free !== 'string') return free;
  if (!job.run.edits) return research(job);
  const submitted = job.run.mode === 'submitted';
  const uncommitted = submitted || job.engine ? undefined : await uncommittedIn(job);
  const session = await (submitted
    ? submittedSession(job)
    : askAuthor(job, { place: progress.place }, progress));
  job.signal.throwIfAborted();
  // An agent that has learnt the checkout's path may write there by mistake, and that part of its work would not land.
  const appeared = uncommitted && [...(await uncommittedIn(job))].filter((path) => !uncommitted.has(path));
  await addFlag(job, { kind: 'checkout', items: appeared ?? [] });
  await addFlag(job, { kind: 'denied-edits', items: session.deniedEdits ?? [] });
  progress.work = await progress.place.look();
  // A CLI that is stopped by the budget reports only that it failed.
  if (session.failure?.kind === 'other' && (await isOutOfBudget(job))) return OUT_OF_BUDGET;
  const changed = progress.work.changes.length > 0;
  deferUpdate(job, { files: progress.work.changes.slice(0, FILES_KEPT).map(({ path }) => path) });
  return judgeAnswer(session, {
    edits: true,
    changed,
    blockRequired: !submitted && !isCustom(job.run.agent, job.config.agents),
  });
}

async function uncommittedIn({ project }: Job): Promise<Set<string>> {
  const files = project.git ? await uncommittedFiles(project.root).catch(() => []) : [];
  return new Set(files.map(({ path }) => path));
}

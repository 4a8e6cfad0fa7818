import { writeFile } from 'node:fs/promises';
import type { Agent } from '../agents/agent';
import { resolveAgent } from '../agents/registry';
import { taskFor } from '../app/runs/agent-task';
import { briefFor } from '../app/runs/brief';
import { readReport, runFile } from '../app/runs/run-files';
import { extendAccount } from '../core/run/account';
import type { AgentResult } from '../core/run/events';
import type { AuthorSession } from '../core/run/judge-answer';
import { liveRunOf } from '../core/run/lifecycle';
import { readResult, reportOf, Result } from '../core/run/result';
import type { Run } from '../core/run/run';
import { type Job, updateRun } from './job';
import { runSession } from './session';
import type { Progress } from './stages/progress';

type Situation = Partial<Pick<Progress, 'observation' | 'work'>>;

export const agentOf = (job: Job): Agent => resolveAgent(job.run.agent, job.config.agents);

export async function saveBrief(job: Job, { observation, work }: Situation): Promise<string> {
  const board = await job.project.store.read();
  const { card } = liveRunOf(board, job.run.id);
  const brief = await briefFor(job.project, board, card, { observation, resumed: !!work?.changes.length });
  await writeFile(runFile(job.project, job.run.id, 'brief.md'), brief);
  return brief;
}

/** One fresh session of the run's agent. Its answer becomes the run's report. */
export async function askAuthor(job: Job, folder: string, situation: Situation): Promise<AuthorSession> {
  const task = taskFor(job, folder, await saveBrief(job, situation));
  if (job.run.edits) task.form = Result;
  // A whole TAKT workflow is not run a second time only to hear its result.
  if (situation.observation?.kind === 'no-result') task.taktWorkflow = undefined;
  const session = await runSession(job, agentOf(job), task, ({ sessionId, denied, answer, ending }) => ({
    sessionId,
    denied,
    ...(ending === 'answered' && accountAfter(job.run, answer)),
  }));
  await saveReport(job, session.answer);
  return { ...session, sentBackFor: situation.observation?.kind };
}

/** Work done outside a runner, in the form of a session that has just ended. Its holder has seen all of it. */
export async function submittedSession(job: Job): Promise<AgentResult> {
  const answer = (await readReport(job.project, job.run.id)) ?? '';
  await updateRun(job, accountAfter(job.run, answer, true));
  await saveReport(job, answer);
  return { ending: 'answered', answer, looked: undefined, denied: [], usage: {} };
}

async function saveReport({ project, run }: Job, answer: string): Promise<void> {
  const report = reportOf(readResult(answer));
  if (report) await writeFile(runFile(project, run.id, 'report.md'), report);
}

function accountAfter(run: Run, answer: string, whole?: boolean): Partial<Run> {
  const reading = readResult(answer);
  const { data } = reading;
  const outcome = data?.outcome;
  // The prose of research is its report, and any other result says why there is no work to account for.
  const tellsOfWork = outcome ? outcome === 'done' || outcome === 'partial' : run.edits;
  if (!tellsOfWork) {
    // Its files are kept, so what it chose and what it noticed still count.
    if (!data || data.assumptions.length + data.followUps.length === 0) return {};
    return { account: extendAccount(run.account, { prose: '', data: { ...data, summary: '' } }) };
  }
  const account = extendAccount(run.account, reading, whole);
  return { account, summary: account.summary };
}

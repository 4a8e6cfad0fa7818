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

/** Runs one fresh session of the run's agent. Its answer becomes the run's report. */
export async function askAuthor(job: Job, folder: string, situation: Situation): Promise<AuthorSession> {
  const task = taskFor(job, folder, await saveBrief(job, situation));
  if (job.run.edits) task.form = Result;
  // When only the result is missing, one step asks for it instead of rerunning the whole TAKT workflow.
  if (situation.observation?.kind === 'no-result') task.taktWorkflow = undefined;
  const session = await runSession(job, agentOf(job), task, ({ sessionId, denied, answer, ending }) => ({
    sessionId,
    denied,
    ...(ending === 'answered' && accountAfter(job.run, answer)),
  }));
  await saveReport(job, session.answer);
  return { ...session, sentBackFor: situation.observation?.kind };
}

/** Presents work that a person or client submitted as a finished session, so that the same stages can judge it. */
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
  // Only `done` and `partial` describe work. Research has a report instead, and other results say why there is no work.
  const tellsOfWork = outcome ? outcome === 'done' || outcome === 'partial' : run.edits;
  if (!tellsOfWork) {
    // The session's files are kept, so its assumptions and follow-ups are kept too.
    if (!data || data.assumptions.length + data.followUps.length === 0) return {};
    return { account: extendAccount(run.account, { prose: '', data: { ...data, summary: '' } }) };
  }
  const account = extendAccount(run.account, reading, whole);
  return { account, summary: account.summary };
}

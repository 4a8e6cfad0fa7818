import { writeFile } from 'node:fs/promises';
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
import type { Material } from './sites/session';
import type { Progress } from './stages/progress';

type Situation = Partial<Pick<Progress, 'observation' | 'work'>>;

function wasCutOff({ card, run }: Job): boolean {
  const runs = [...card.runs.filter(({ id }) => id !== run.id), run];
  return runs.findLast(({ answered }) => answered !== undefined)?.answered === false;
}

export async function saveBrief(
  job: Job,
  { observation, work }: Situation,
  port = job.run.port,
  cutOff = wasCutOff(job),
): Promise<string> {
  const board = await job.project.store.read();
  const { card } = liveRunOf(board, job.run.id);
  const brief = await briefFor(job.project, board, card, {
    observation,
    resumed: !!work?.changes.length,
    cutOff,
    port,
  });
  await writeFile(runFile(job.project, job.run.id, 'brief.md'), brief);
  return brief;
}

/** Runs one fresh session of the run's agent. Its answer becomes the run's report. */
export async function askAuthor(job: Job, material: Material, situation: Situation): Promise<AuthorSession> {
  const task = taskFor(job, await saveBrief(job, situation));
  if (job.run.edits) task.form = Result;
  // When only the result is missing, one step asks for it instead of rerunning the whole TAKT workflow.
  if (situation.observation?.kind === 'no-result') task.taktWorkflow = undefined;
  const agent = resolveAgent(job.run.agent, job.config.agents);
  const cutOff = wasCutOff(job);
  const withPort = (port: number): Promise<string> => saveBrief(job, situation, port, cutOff);
  // This is saved first, because the runner may not outlive the session.
  if (job.run.edits) await updateRun(job, { answered: false });
  const session = await runSession(
    job,
    { agent, task, material, briefFor: withPort },
    ({ sessionId, denied, answer, ending }) => ({
      sessionId,
      denied,
      ...(job.run.edits && { answered: ending === 'answered' }),
      ...(ending === 'answered' && accountAfter(job.run, answer)),
    }),
  );
  await saveReport(job, session.answer);
  return { ...session, sentBackFor: situation.observation?.kind };
}

/** Presents work that a person or client submitted as a finished session, so that the same stages can judge it. */
export async function submittedSession(job: Job): Promise<AgentResult> {
  const answer = (await readReport(job.project, job.run.id)) ?? '';
  await updateRun(job, { ...accountAfter(job.run, answer, true), answered: true });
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

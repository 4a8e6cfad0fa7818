import { writeFile } from 'node:fs/promises';
import type { Agent } from '../agents/agent';
import { requireAgent } from '../agents/probe';
import { resolveAgent } from '../agents/registry';
import { runAgent } from '../agents/session';
import { taskFor } from '../app/runs/agent-task';
import { briefFor } from '../app/runs/brief';
import { readReport, runFile } from '../app/runs/run-files';
import type { AgentResult, Usage } from '../core/run/events';
import { liveRunOf } from '../core/run/lifecycle';
import { gistOf } from '../core/run/report';
import { readSignal } from '../core/run/signal';
import { type Job, noteChild, updateRun } from './job';
import type { Progress } from './stages/progress';

export type Situation = Partial<Pick<Progress, 'observation' | 'work'>>;

export const agentOf = (job: Job): Agent => resolveAgent(job.run.agent, job.config.agents);

export async function saveBrief(job: Job, { observation, work }: Situation): Promise<string> {
  const situation = { observation, resumed: !!work?.changes.length };
  const board = await job.project.store.read();
  const brief = await briefFor(job.project, board, liveRunOf(board, job.run.id).card, situation);
  await writeFile(runFile(job.project, job.run.id, 'brief.md'), brief);
  return brief;
}

/** What is left of the autopilot's dollars, for a run that spends from them. */
export async function budgetLeft({ project, run }: Job): Promise<number | undefined> {
  const autopilot = run.auto ? (await project.store.read()).autopilot : undefined;
  return autopilot?.budget.maxUsd === undefined ? undefined : autopilot.budget.maxUsd - autopilot.costUsd;
}

/** One fresh session of the run's agent. Its answer becomes the run's report, and its cost is booked. */
export async function askAgent(job: Job, folder: string, situation: Situation): Promise<AgentResult> {
  const agent = agentOf(job);
  const task = { ...taskFor(job, folder, await saveBrief(job, situation)), budgetUsd: await budgetLeft(job) };
  const result = await runAgent(agent, task, {
    tag: job.run.id,
    signal: job.signal,
    onEvent: job.log,
    onStart: (pid) => noteChild(job, pid),
  });
  const { report } = readSignal(result.answer);
  if (report) await writeFile(runFile(job.project, job.run.id, 'report.md'), report);
  const { sessionId, denied, usage } = result;
  await updateRun(
    job,
    { sessionId, denied, usage: sum(job.run.usage, usage), summary: gistOf(report) },
    ({ autopilot }) => {
      if (autopilot && job.run.auto) autopilot.costUsd += usage.costUsd ?? 0;
    },
  );
  // An agent that has gone missing would fail every card in turn; as a refusal, it stops dispatch instead.
  if (result.failure?.kind === 'other') await requireAgent(agent, job.project.root);
  return result;
}

/** Work done outside a runner, in the form of a session that has just ended. */
export async function submittedSession(job: Job): Promise<AgentResult> {
  const answer = (await readReport(job.project, job.run.id)) ?? '';
  await updateRun(job, { summary: gistOf(readSignal(answer).report) });
  return { ending: 'answered', answer, looked: undefined, denied: [], usage: {} };
}

function sum(a: Usage, b: Usage): Usage {
  const add = (key: keyof Usage): number | undefined =>
    b[key] === undefined ? a[key] : (a[key] ?? 0) + b[key];
  return { turns: add('turns'), tokens: add('tokens'), costUsd: add('costUsd') };
}

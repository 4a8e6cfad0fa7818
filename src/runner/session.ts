import type { Agent, AgentTask } from '../agents/agent';
import { requireAgent } from '../agents/probe';
import { runAgent } from '../agents/session';
import { type AgentResult, addUsage } from '../core/run/events';
import type { Run } from '../core/run/run';
import type { StageResult } from '../core/run/stages';
import { type Job, updateRun } from './job';

export const OUT_OF_BUDGET: StageResult = { end: { outcome: 'interrupted', cause: { kind: 'budget' } } };

/** Returns what is left of autopilot's dollar budget, if autopilot started this run. */
async function budgetLeft({ project, run }: Job): Promise<number | undefined> {
  const autopilot = run.auto ? (await project.store.read()).autopilot : undefined;
  return autopilot?.budget.maxUsd === undefined ? undefined : autopilot.budget.maxUsd - autopilot.costUsd;
}

export const isOutOfBudget = async (job: Job): Promise<boolean> => ((await budgetLeft(job)) ?? Infinity) <= 0;

/** Runs one fresh session of an author or a reviewer. Its cost is saved together with the fields from `changesFor`. */
export async function runSession(
  job: Job,
  agent: Agent,
  task: AgentTask,
  changesFor: (result: AgentResult) => Partial<Run>,
): Promise<AgentResult> {
  const result = await runAgent(
    agent,
    { ...task, budgetUsd: await budgetLeft(job) },
    { tag: job.tag, signal: job.signal, onEvent: job.log, onStart: job.onStart },
  );
  await updateRun(
    job,
    { ...changesFor(result), usage: addUsage(job.run.usage, result.usage) },
    ({ autopilot }) => {
      if (autopilot && job.run.auto) autopilot.costUsd += result.usage.costUsd ?? 0;
    },
  );
  // A missing agent would fail every card in turn, so it is raised as a refusal, which stops dispatch.
  if (result.failure?.kind === 'other') await requireAgent(agent, job.project.root);
  return result;
}

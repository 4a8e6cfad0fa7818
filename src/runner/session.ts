import { requireAgent } from '../agents/probe';
import type { AgentEvent, AgentResult } from '../core/run/events';
import { firstFree, noteAnswer, standInsOf, waitsOf } from '../core/run/limits';
import type { Run } from '../core/run/run';
import type { StageResult } from '../core/run/stages';
import type { Job } from './job';
import { SessionCost } from './session-cost';
import { sessionOn } from './sites/engine';
import { sessionAtHome } from './sites/home';
import type { Session } from './sites/session';

export const OUT_OF_BUDGET: StageResult = { end: { outcome: 'interrupted', cause: { kind: 'budget' } } };

/** Returns what is left of autopilot's dollar budget, if autopilot started this run. */
async function budgetLeft({ project, run }: Job): Promise<number | undefined> {
  const autopilot = run.auto ? (await project.store.read()).autopilot : undefined;
  return autopilot?.budget.maxUsd === undefined ? undefined : autopilot.budget.maxUsd - autopilot.costUsd;
}

export const isOutOfBudget = async (job: Job): Promise<boolean> => ((await budgetLeft(job)) ?? Infinity) <= 0;

/**
 * The agent for a run's next session: `wanted`, or with `mayFallBack` another while a limit holds that one. If there is
 * none, the run ends as if the session had met the limit.
 */
export async function freeAgent(
  job: Job,
  wanted: string,
  mayFallBack: boolean,
): Promise<string | StageResult> {
  const board = await job.project.store.read();
  if (!job.run.auto || !board.autopilot) return wanted;
  const standIns = mayFallBack ? standInsOf(board.autopilot.choices) : [];
  // That another run has lost its node says nothing of this one's.
  const waits = waitsOf(board, Date.now(), job.run).filter(({ cause }) => cause.kind !== 'engine-lost');
  const next = firstFree(waits, wanted, standIns);
  return typeof next === 'string'
    ? next
    : { end: { outcome: 'failed', cause: { ...next.cause, agent: next.agent } } };
}

/** Runs one fresh session of an author or a reviewer. Its cost is saved together with the fields from `changesFor`. */
export async function runSession(
  job: Job,
  { agent, task, ...rest }: Omit<Session, 'onEvent'>,
  changesFor: (result: AgentResult) => Partial<Run>,
): Promise<AgentResult> {
  const cost = new SessionCost(job);
  const onEvent = (event: AgentEvent): void => {
    job.log(event);
    cost.hear(event);
  };
  const session = { ...rest, agent, task: { ...task, budgetUsd: await budgetLeft(job) }, onEvent };
  const { engine } = job;
  const running = engine ? sessionOn(engine, job, session) : sessionAtHome(job, session);
  const result = await running.catch(async (error: unknown) => {
    await cost.settleCutShort();
    throw error;
  });
  await cost.settle(result.usage, changesFor(result), (board) => {
    if (result.ending === 'answered') noteAnswer(board, agent.name, Date.now(), engine?.name);
  });
  // A missing agent would fail every card in turn, so it is raised as a refusal, which stops dispatch.
  if (result.failure?.kind === 'other' && !engine) await requireAgent(agent, job.project.root);
  return result;
}

import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { AgentTask } from '../../agents/agent';
import { resolveAgent } from '../../agents/registry';
import type { AgentEvent, AgentResult } from '../../core/run/events';
import type { SetupFailure } from '../checking/setup';
import type { Engine } from '../config/config';
import { type EngineContext, EngineFailure } from './engine';
import { FORMS, labelsIn, type Ready, type SessionJob } from './messages';
import { type Order, runJob, type SentFile } from './run-job';
import { Spool } from './wire';

export interface FarSession {
  /** The agent's name. Its entry in the configuration goes with it. */
  agent: string;
  /** As for a session at home. Its folders, its MCP server and all variables but Junro's labels stay here. */
  task: Omit<AgentTask, 'folder'>;
  /** What the agent's folder holds. It needs no ref. */
  commit: string;
  /** More files for that folder, by their paths in it, such as the reviewer's diff. They never come back as work. */
  files?: Record<string, string | Buffer>;
  /** Writes the brief again, if the far side could not give the session the ports that the run has here. */
  briefFor?: (port: number) => Promise<string>;
  onEvent: (event: AgentEvent) => void;
  /**
   * Gets an author's files as a child of `commit`: now and then while they change, and at the end. Calls never
   * overlap. The commit has been checked, has no ref, and has the message of the author's own last commit or "junro".
   */
  onWork?: (commit: string) => Promise<void>;
}

export type FarSessionResult =
  | {
      session: AgentResult;
      /** What `onWork` was last given, or `commit` itself if nothing was ever changed. Only an author has it. */
      work?: string;
    }
  | { setupFailure: SetupFailure };

/** `runAgent`, on an engine. An author's folder is set up first. */
export async function sessionOnEngine(
  context: EngineContext,
  engine: Engine,
  far: FarSession,
): Promise<FarSessionResult> {
  const { commit, task, onEvent } = far;
  let work = task.edits ? commit : undefined;
  const take = async (arrived: string): Promise<void> => {
    await far.onWork?.(arrived);
    work = arrived;
  };
  // In the run's own folder, it is swept away even if this process is killed.
  const folder = await mkdtemp(join(task.scratch, 'work-'));
  const outcome = await runJob(context, engine, {
    commit,
    write: (ready) => writeJob(context, far, ready),
    onEvent,
    work: task.edits ? { spool: new Spool(folder), take } : undefined,
  }).finally(() => rm(folder, { recursive: true, force: true }));
  const command = context.config.setup;
  if (outcome.kind === 'setup-failed' && command)
    return { setupFailure: { kind: 'setup', command, detail: outcome.detail } };
  if (outcome.kind !== 'session' || outcome.work !== work) throw new EngineFailure('garbled', outcome.kind);
  const { session } = outcome;
  const agent = { name: far.agent, signIn: resolveAgent(far.agent, context.config.agents).setup?.signIn };
  return { session: { ...session, looked: session.looked, agent }, work };
}

async function writeJob(context: EngineContext, far: FarSession, ready: Ready): ReturnType<Order['write']> {
  const { task } = far;
  const written = ready.port !== context.port && far.briefFor ? await far.briefFor(ready.port) : task.brief;
  const { brief, files } = await withFilesMoved(written, task.readable, ready.readable);
  for (const [path, content] of Object.entries(far.files ?? {}))
    files.push({ place: 'folder', path, content: Buffer.from(content) });
  const { edits, allowedCommands, model, taktWorkflow, timeLimitMs, budgetUsd } = task;
  const job: SessionJob = {
    kind: 'session',
    agent: far.agent,
    brief,
    edits,
    allowedCommands,
    model,
    form: (['result', 'verdict'] as const).find((name) => FORMS[name] === task.form),
    taktWorkflow,
    timeLimitMs,
    budgetUsd,
    env: labelsIn(task.env),
  };
  return { job, files };
}

/** Finds the runs' files that a brief points to, and makes it point to where they will be. */
async function withFilesMoved(
  brief: string,
  from: string | undefined,
  to: string,
): Promise<{ brief: string; files: SentFile[] }> {
  const files: SentFile[] = [];
  if (!from) return { brief, files };
  const named = brief
    .split(from + sep)
    .slice(1)
    .flatMap((rest) => /^\w[\w.-]*[\\/][\w-]+\.md/.exec(rest) ?? []);
  for (const name of new Set(named)) {
    const content = await readFile(join(from, name)).catch(() => undefined);
    if (!content) continue;
    const path = name.replace('\\', '/');
    files.push({ place: 'readable', path, content });
    brief = brief.replaceAll(from + sep + name, () => `${to}/${path}`);
  }
  return { brief, files };
}

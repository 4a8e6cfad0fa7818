import { mkdir } from 'node:fs/promises';
import type { AgentEvent, AgentResult } from '../core/run/events';
import { supervise } from '../process/supervise';
import { billingEnvironment } from './account';
import { type Agent, type AgentTask, GRACE_MS } from './agent';
import { classify } from './failure';
import { limitEvents } from './limit-events';
import { Transcript } from './transcript';

export interface SessionOptions {
  tag: string;
  signal: AbortSignal;
  onEvent: (event: AgentEvent) => void;
  onStart?: (pid: number) => void;
}

/** One authentication failure is tolerated, because the CLI may be about to refresh its token. */
const MOST_AUTH_RETRIES = 2;

/** Runs one session of an agent to its end, and leaves no process behind. */
export async function runAgent(agent: Agent, task: AgentTask, how: SessionOptions): Promise<AgentResult> {
  await mkdir(task.scratch, { recursive: true });
  const billing = await billingEnvironment(agent, task.folder);
  const invocation = await agent.prepare(task);
  const transcript = new Transcript(invocation);
  const show = limitEvents(how.onEvent);
  const lingering = new AbortController();
  let countdown: NodeJS.Timeout | undefined;
  let hadLastWord = false;
  let refusals = 0;

  const endIn = (ms: number): void => {
    clearTimeout(countdown);
    countdown = setTimeout(() => lingering.abort(), ms);
  };
  const lastWord = (graceMs: number): void => {
    if (!hadLastWord) endIn(graceMs);
    hadLastWord = true;
  };
  const record = (event: AgentEvent): void => {
    transcript.add(event);
    show(event);
  };
  const hear = (event: AgentEvent): void => {
    record(event);
    if (event.type === 'answer' || event.type === 'failure') lastWord(GRACE_MS);
    if (event.type === 'say' || event.type === 'tool') refusals = 0;
    if (event.type !== 'retry' || hadLastWord || classify(event.message) !== 'auth') return;
    if (++refusals >= MOST_AUTH_RETRIES) {
      record({ type: 'failure', kind: 'auth', message: event.message });
      lastWord(0);
    }
  };

  const { quietMs } = invocation;
  invocation.converse?.(hear);
  const ending = await supervise(invocation.argv, {
    cwd: task.folder,
    env: { ...task.env, ...billing, ...invocation.env },
    input: invocation.input,
    tag: how.tag,
    signal: AbortSignal.any([how.signal, lingering.signal]),
    timeLimitMs: task.timeLimitMs,
    onStart: how.onStart,
    windDown: invocation.windDown,
    onLine: (line, stream) => {
      if (stream === 'stderr') transcript.stderr.add(`${line}\n`);
      (stream === 'stdout' ? invocation.read(line) : invocation.readStderr?.(line))?.forEach(hear);
    },
    onBurst: (unfinished, stream) => {
      if (!quietMs || hadLastWord) return;
      if (stream === 'stdout') endIn(quietMs(unfinished));
      else countdown?.refresh();
    },
    onStdoutEnd: () => quietMs && lastWord(GRACE_MS),
  });
  clearTimeout(countdown);
  (await invocation.conclude?.({ ending, sessionId: transcript.sessionId }))?.forEach(record);

  const lingered = ending.kind === 'aborted' && !how.signal.aborted;
  const result = transcript.sumUp(lingered ? { kind: 'lingered' } : ending);
  return { ...result, agent: { name: agent.name, signIn: agent.setup?.signIn } };
}

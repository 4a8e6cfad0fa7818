import { randomUUID } from 'node:crypto';
import { onTestFinished, vi } from 'vitest';
import type { AgentTask } from '../../src/agents/agent';
import { newFolder, taskOf } from '../../src/agents/fixtures/run';
import { resolveAgent } from '../../src/agents/registry';
import { runAgent } from '../../src/agents/session';
import { type AgentName, program } from './machine';

export const agentOf = (name: AgentName) =>
  resolveAgent(name, {
    [name]: { command: [program(name)], protocol: name === 'opencode' ? 'acp' : undefined },
  });

/** Gives this process a person's environment until the test ends. */
export function become(user: Record<string, string | undefined>) {
  for (const [name, value] of Object.entries(user)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** One session of a real CLI, with no runner around it. */
export function runDirectly(name: AgentName, task: Partial<AgentTask>) {
  const how = { tag: randomUUID(), signal: new AbortController().signal, onEvent() {}, onStart() {} };
  return runAgent(agentOf(name), taskOf({ scratch: newFolder(), timeLimitMs: 90_000, ...task }), how);
}

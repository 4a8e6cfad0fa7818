import { refuse } from '../core/refusal';
import { findProgram } from '../process/find-program';
import type { Agent } from './agent';
import { ask } from './ask';

export interface AgentProbe {
  state: 'ready' | 'missing' | 'signed_out';
  program?: string;
  version?: string;
  /** These commands are shown to the person. They are empty for a custom agent. */
  install: string;
  signIn: string;
}

/** Calls no model. When in doubt it reports the agent as ready, since a run will show any real problem. */
export async function probeAgent(agent: Agent, cwd: string): Promise<AgentProbe> {
  const [probe, about] = await Promise.all([
    probeState(agent, cwd),
    agent.setup && ask([...agent.command, '--version'], cwd),
  ]);
  return { ...probe, version: about?.stdout.match(/\d+\.\d+[\w.+-]*/)?.[0] };
}

export async function requireAgent(agent: Agent, cwd: string): Promise<void> {
  const { state, install, signIn } = await probeState(agent, cwd);
  if (state === 'missing') refuse({ kind: 'agent-missing', name: agent.name, install });
  if (state === 'signed_out') refuse({ kind: 'agent-signed-out', name: agent.name, signIn });
}

async function probeState({ command, setup }: Agent, cwd: string): Promise<AgentProbe> {
  const advice = { install: setup?.install ?? '', signIn: setup?.signIn ?? '' };
  const program = await findProgram(command[0] ?? '', cwd);
  if (!program) return { state: 'missing', ...advice };
  return { state: (await setup?.isSignedOut(cwd)) ? 'signed_out' : 'ready', program, ...advice };
}

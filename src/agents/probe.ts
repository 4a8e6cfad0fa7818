import { type Refusal, refuse } from '../core/refusal';
import { findProgram } from '../process/find-program';
import { isOlder } from '../process/version';
import { type Payer, payerOf } from './account';
import type { Agent } from './agent';
import { ask } from './ask';

export interface AgentProbe {
  /** Why the agent cannot run cards. Absent if it is ready. */
  refusal?: Refusal;
  program?: string;
  version?: string;
  payer?: Payer;
}

/** Calls no model. When in doubt it reports the agent as ready, since a run will show any real problem. */
export const probeAgent = (agent: Agent, cwd: string): Promise<AgentProbe> => probe(agent, cwd, versionOf);

/** Some CLIs take a second to give their version, so one that was new enough is not asked again. */
const newEnough = new Set<string>();

export async function requireAgent(agent: Agent, cwd: string): Promise<void> {
  const key = JSON.stringify([cwd, agent.name, agent.command]);
  const { refusal } = await probe(agent, cwd, newEnough.has(key) ? undefined : versionOf);
  if (refusal) refuse(refusal);
  newEnough.add(key);
}

async function probe(agent: Agent, cwd: string, askVersion?: typeof versionOf): Promise<AgentProbe> {
  const { name, command, setup } = agent;
  const program = await findProgram(command[0] ?? '', cwd);
  if (!program) return { refusal: { kind: 'agent-missing', name, install: setup?.install ?? '' } };
  const [version, payer] = await Promise.all([askVersion?.(agent, cwd), payerOf(agent, cwd)]);
  const refusal = tooOld(agent, version) ?? unpaid(agent, payer) ?? (await setup?.obstacle?.(cwd));
  return { refusal, program, version, payer };
}

/** The last line that has a version counts, because a wrapper or a version manager may print its own first. */
async function versionOf({ command, setup }: Agent, cwd: string): Promise<string | undefined> {
  const about = setup && (await ask([...command, '--version'], cwd));
  if (about?.code !== 0) return undefined;
  return about.stdout
    .split('\n')
    .flatMap((line) => line.match(/\d+\.\d+[\w.+-]*/)?.[0] ?? [])
    .at(-1);
}

function tooOld({ name, setup }: Agent, version: string | undefined): Refusal | undefined {
  // A build from source calls itself 0.0.0.
  if (!setup?.oldest || !version || version.startsWith('0.0.0') || !isOlder(version, setup.oldest))
    return undefined;
  return { kind: 'agent-too-old', name, version, needed: setup.oldest, install: setup.install };
}

function unpaid({ name, setup, billing }: Agent, { account }: Payer): Refusal | undefined {
  const signIn = setup?.signIn ?? '';
  if (billing === 'subscription' && !['subscription', 'unknown', 'personal-google'].includes(account.kind))
    return { kind: 'no-subscription', name, signIn };
  if (billing === 'api-key' && account.kind === 'subscription') return { kind: 'no-api-key', name };
  return account.kind === 'signed-out' ? { kind: 'agent-signed-out', name, signIn } : undefined;
}

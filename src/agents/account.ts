import type { Environment } from '../process/spawn';
import type { Account, Agent } from './agent';

export interface Payer {
  account: Account;
  /** The variables that hold an API key which the CLI would prefer to a subscription. */
  keys: string[];
  /** Whether those variables are kept from the agent. */
  withheld: boolean;
}

const keysOf = ({ setup }: Agent): string[] => setup?.keys?.filter((name) => process.env[name]) ?? [];
const without = (names: string[]): Environment => Object.fromEntries(names.map((name) => [name, undefined]));

/** Asks the CLI itself, in the environment that its sessions will have. Calls no model. */
export async function payerOf(agent: Agent, cwd: string): Promise<Payer> {
  const { setup, billing = 'auto' } = agent;
  const keys = keysOf(agent);
  if (!setup) return { account: { kind: 'unknown' }, keys, withheld: false };
  // A key that is set beside a gateway is meant for that gateway.
  const isMeant =
    billing === 'api-key' || (billing === 'auto' && setup.gateway && process.env[setup.gateway]);
  if (keys.length > 0 && !isMeant) {
    const account = await setup.account(cwd, without(keys));
    if (account.kind === 'subscription' || billing === 'subscription')
      return { account, keys, withheld: true };
  }
  return { account: await setup.account(cwd, {}), keys, withheld: false };
}

/** What a session's environment needs, so that the chosen account pays. With no key set, it starts no process. */
export async function billingEnvironment(agent: Agent, cwd: string): Promise<Environment> {
  const keys = keysOf(agent);
  if (keys.length === 0 || agent.billing === 'api-key') return {};
  return agent.billing === 'subscription' || (await payerOf(agent, cwd)).withheld ? without(keys) : {};
}

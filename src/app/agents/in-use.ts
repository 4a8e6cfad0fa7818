import { payerOf } from '../../agents/account';
import { agentNames, resolveAgent } from '../../agents/registry';
import type { RunChoices } from '../../core/run/autopilot';
import { loadConfig } from '../config/config';
import { loadWorkflows } from '../config/workflows';
import type { Project } from '../project';
import { wordPayer } from '../wording/payer';

/** The `chosen` agents, the reviewer, and those that a workflow or an open card names. */
export async function agentsInUse({ root, store }: Project, chosen: string[]): Promise<Set<string>> {
  const cards = await store.read().then(
    ({ cards }) => cards.filter(({ status }) => status === 'open'),
    () => [],
  );
  const workflows = await loadWorkflows(root).catch(() => []);
  const reviewer = (await loadConfig(root).catch(() => undefined))?.reviewer || [];
  return new Set([chosen, reviewer, ...[...workflows, ...cards].map(({ agent }) => agent ?? [])].flat());
}

/** Says which account pays for each agent in use. */
export async function whoPays(
  project: Project,
  { agent, fallback = [], engine }: RunChoices,
): Promise<string[]> {
  // An engine's own sign-in pays there, and cannot be seen from here.
  if (engine) return [];
  const { agents } = await loadConfig(project.root);
  const used = await agentsInUse(project, [agent, ...fallback]);
  const lines = agentNames(agents)
    .filter((name) => used.has(name))
    .map(async (name) => wordPayer(name, await payerOf(resolveAgent(name, agents), project.root)) ?? []);
  return (await Promise.all(lines)).flat();
}

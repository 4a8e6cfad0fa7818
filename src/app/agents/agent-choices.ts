import { agentNames, resolveAgent } from '../../agents/registry';
import { findProgram } from '../../process/find-program';
import { loadConfig } from '../config/config';

export interface AgentChoice {
  name: string;
  /** Absent when it is not installed. */
  program?: string;
}

/** The agents that a card can be given. None of them is started, so this is quick enough for a picker. */
export async function agentChoices(root: string): Promise<AgentChoice[]> {
  const { agents } = await loadConfig(root);
  return Promise.all(
    agentNames(agents).map(async (name) => ({
      name,
      program: await findProgram(resolveAgent(name, agents).command[0] ?? '', root),
    })),
  );
}

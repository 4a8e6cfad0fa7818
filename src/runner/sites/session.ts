import type { Agent, AgentTask } from '../../agents/agent';
import type { AgentEvent } from '../../core/run/events';
import type { Workplace } from '../workplaces/workplace';

/** What a session works on: the card's files, or a commit to read with some more files beside it. */
export type Material =
  | { place: Workplace }
  /** With no commit, it reads what the person has checked out. */
  | { commit: string | undefined; files?: Record<string, string> };

/** One session, wherever it takes place. Afterwards, what an author wrote is in the card's folder. */
export interface Session {
  agent: Agent;
  task: Omit<AgentTask, 'folder'>;
  material: Material;
  /** Writes the brief again, for a machine on which the session gets other ports. */
  briefFor?: (port: number) => Promise<string>;
  onEvent: (event: AgentEvent) => void;
}

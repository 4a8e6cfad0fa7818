import type { Environment } from '../process/spawn';

/** One attempt at a card, as a profile needs to know it. */
export interface AgentTask {
  brief: string;
  briefFile: string;
  /** Where the agent works: a worktree, or the person's checkout when the agent can be held read-only. */
  folder: string;
  /** A folder of this run, outside the repository's files, for whatever the CLI needs on disk. */
  scratch: string;
  edits: boolean;
  /** The shell commands that an editing run may use: the project's checks, set-up and allowed commands. */
  allowedCommands: string[];
  model?: string;
  taktWorkflow?: string;
  env: Environment;
  timeLimitMs: number;
  budgetUsd?: number;
  /** Junro's own MCP server for this run. */
  mcp?: { command: string; args: string[]; env: Record<string, string> };
}

/** An entry of `agents` in the project's configuration. */
export interface AgentSetting {
  command: string[];
}

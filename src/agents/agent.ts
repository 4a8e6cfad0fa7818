import type * as z from 'zod';
import type { AgentEvent, FailureKind } from '../core/run/events';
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
  /** The data that the answer must end with, for a CLI that can hold its model to a schema. */
  form?: z.ZodType;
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
  /** For a custom agent: having printed something and then been silent this long counts as having answered. */
  quietSeconds?: number;
}

/** How long an agent has to exit after its last word. */
export const GRACE_MS = 3000;

/** All that the rest of Junro knows about an agent. */
export interface Agent {
  name: string;
  /** The program, with any arguments that come before the profile's own. */
  command: string[];
  /** Whether it can really be held read-only. If not, research needs a throw-away worktree. */
  readOnly: boolean;
  /** It retries by itself, so it gets one attempt. */
  ownLoop: boolean;
  /** Paths that the CLI drops in its folder, which must never be committed. */
  leavesBehind: string[];
  /** Absent for a custom agent, of which nothing may be asked but a card. */
  setup?: AgentSetup;
  prepare(task: AgentTask): Promise<Invocation>;
  /** The argv of the agent's own interactive session, resumed where possible. */
  interactive?(task: AgentTask, sessionId: string | undefined): string[];
}

export interface AgentSetup {
  /** The commands that a person runs. */
  install: string;
  signIn: string;
  /** True only when it is certain. Never calls a model. */
  isSignedOut(cwd: string): Promise<boolean>;
}

/** One start of an agent's CLI, and how to read what it prints. */
export interface Invocation {
  argv: string[];
  input?: string;
  env?: Environment;
  /** Whether its reads and searches show up as events. */
  showsTools: boolean;
  /** Translates one line of stdout. An `answer` or a `failure` is the agent's last word. */
  read(line: string): AgentEvent[];
  readStderr?(line: string): AgentEvent[];
  /** What can be known only once the process has ended. */
  conclude?(result: { sessionId?: string }): Promise<AgentEvent[]>;
  /** Exit codes that say why it failed, where its words may not. */
  exitCodes?: Record<number, FailureKind>;
  /**
   * For an agent with no event to say that it has finished: how long a silence says so, given what it has
   * printed. Closing stdout says so too.
   */
  quietMs?: (unfinishedLine: string) => number;
}

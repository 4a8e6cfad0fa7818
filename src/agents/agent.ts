import type * as z from 'zod';
import type { Refusal } from '../core/refusal';
import type { AgentEvent, FailureKind } from '../core/run/events';
import type { Environment, Launch } from '../process/spawn';
import type { Ending } from '../process/supervise';

/** The account that an agent's sessions are charged to. */
export type Account =
  | { kind: 'subscription'; plan?: string }
  | { kind: 'api-key'; source?: string }
  | { kind: 'provider'; name: string }
  /** A Google sign-in with no Cloud project. Google refuses personal accounts, which only a request can tell apart. */
  | { kind: 'personal-google' }
  | { kind: 'signed-out' }
  | { kind: 'unknown' };

/** `auto` takes the subscription if one is signed in, and otherwise an API key. */
export type Billing = 'auto' | 'subscription' | 'api-key';

/** Everything that a profile needs to know to start one attempt at a card. */
export interface AgentTask {
  brief: string;
  briefFile: string;
  /** Where the agent works: a worktree, or the person's checkout when the agent can be held read-only. */
  folder: string;
  /** The CLI's temporary files go in this folder, which belongs to the run and is outside the repository's files. */
  scratch: string;
  /** A folder outside the repository with files that the brief points to. */
  readable?: string;
  edits: boolean;
  /** The shell commands that an editing run may use: the project's checks, set-up and allowed commands. */
  allowedCommands: string[];
  model?: string;
  /** The answer must end with data of this shape. It is used by CLIs that support structured output. */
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
  /** Only a built-in agent can do without. */
  command?: string[];
  billing?: Billing;
  protocol?: 'acp';
  /** A custom agent counts as finished once it has printed something and then been silent for this long. */
  quietSeconds?: number;
}

/** An agent has this long to exit after its final answer. */
export const GRACE_MS = 3000;

/** The rest of Junro knows an agent only through this interface. */
export interface Agent {
  name: string;
  /** The program, with any arguments that come before the profile's own. */
  command: string[];
  /** Whether the CLI can enforce read-only access. If it cannot, research needs a throw-away worktree. */
  readOnly: boolean;
  /** The agent retries by itself, so Junro gives it one attempt. */
  ownLoop: boolean;
  /** The CLI creates these paths in its working folder, and they must never be committed. */
  leavesBehind: string[];
  /** A custom agent has none, because Junro knows no command to ask it for its version or sign-in state. */
  setup?: AgentSetup;
  billing?: Billing;
  prepare(task: AgentTask): Promise<Invocation>;
  /** The argv of the agent's own interactive session, resumed where possible. */
  interactive?(task: AgentTask, sessionId: string | undefined): string[];
}

export interface AgentSetup {
  /** These commands are shown to the person. Junro does not run them. */
  install: string;
  signIn: string;
  /** The oldest version that has all that the profile uses. */
  oldest?: string;
  /** The variables whose API key the CLI prefers to a subscription, without asking. */
  keys?: string[];
  /** The variable that points the CLI at another service. */
  gateway?: string;
  /** The account that a session would use with these changes to the environment. It never calls a model. */
  account(cwd: string, env: Environment): Promise<Account>;
  /** Anything else about this machine that would certainly make every session useless. */
  obstacle?(cwd: string): Promise<Refusal | undefined>;
}

/** One start of an agent's CLI, and how to read what it prints. */
export interface Invocation {
  argv: string[];
  input?: Launch['input'];
  env?: Environment;
  /** Whether the CLI reports its reads and searches as events. */
  showsTools: boolean;
  /** Translates one line of stdout. An `answer` or `failure` event means that the agent has finished. */
  read(line: string): AgentEvent[];
  readStderr?(line: string): AgentEvent[];
  /** Starts a two-way conversation through `input` and `read`. Its events go to `hear` as they happen. */
  converse?(hear: (event: AgentEvent) => void): void;
  /** Asks the agent to stop before its processes are ended. */
  windDown?: () => Promise<void>;
  /** Returns the events that can be known only after the process has ended. */
  conclude?(result: { ending: Ending; sessionId?: string }): Promise<AgentEvent[]>;
  /** Maps exit codes to causes, for a CLI whose output may not say why it failed. */
  exitCodes?: Record<number, FailureKind>;
  /**
   * For an agent with no final event, returns how long a silence counts as finished, given the last incomplete line.
   * Closing stdout also counts as finished.
   */
  quietMs?: (unfinishedLine: string) => number;
}

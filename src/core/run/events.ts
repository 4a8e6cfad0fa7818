import * as z from 'zod';

export const Usage = z.object({
  turns: z.number().optional(),
  tokens: z.number().optional(),
  costUsd: z.number().optional(),
});
export type Usage = z.infer<typeof Usage>;

export function addUsage(a: Usage, b: Usage): Usage {
  const add = (key: keyof Usage): number | undefined =>
    b[key] === undefined ? a[key] : (a[key] ?? 0) + b[key];
  return { turns: add('turns'), tokens: add('tokens'), costUsd: add('costUsd') };
}

/**
 * Only `other` can be the card's fault. `auth` and `billing` (no credit, a spend cap, a plan that does not cover the
 * CLI) need the person. `quota` (a usage window), `rate_limit` and `overloaded` (the service's fault) pass with time.
 */
export const FailureKind = z.enum(['auth', 'billing', 'quota', 'rate_limit', 'overloaded', 'other']);
export type FailureKind = z.infer<typeof FailureKind>;

export const Failure = z.object({
  kind: FailureKind,
  message: z.string(),
  /** When the limit ends, in epoch milliseconds, if the agent said so. */
  resetsAt: z.number().optional(),
  /** The CLI cut its own session short, as for a loop, so a fresh session may finish the work. */
  unfinished: z.boolean().optional(),
});
export type Failure = z.infer<typeof Failure>;

/** What an agent does, in the one form that every profile translates its CLI's output into. */
export const AgentEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('session'), id: z.string(), model: z.string().optional() }),
  z.object({ type: z.literal('say'), text: z.string() }),
  z.object({
    type: z.literal('tool'),
    action: z.enum(['read', 'search', 'edit', 'command', 'other']),
    target: z.string(),
  }),
  z.object({ type: z.literal('denied'), command: z.string() }),
  z.object({ type: z.literal('denied-edit'), path: z.string() }),
  z.object({ type: z.literal('retry'), message: z.string() }),
  // Each gives the session's totals so far.
  z.object({ type: z.literal('usage'), usage: Usage, estimated: z.boolean().optional() }),
  z.object({ type: z.literal('answer'), text: z.string() }),
  Failure.extend({ type: z.literal('failure') }),
]);
export type AgentEvent = z.infer<typeof AgentEvent>;

/** One agent session, summed up. */
export interface AgentResult {
  ending: 'answered' | 'failed' | 'timed_out' | 'stopped' | 'killed';
  answer: string;
  failure?: Failure;
  /** The agent that ran, and the command that signs it in. */
  agent?: { name: string; signIn?: string };
  /** Whether it read or searched anything. Undefined for an agent with no event stream. */
  looked: boolean | undefined;
  /** Shell commands that the agent's permissions refused. */
  denied: string[];
  /** Files that they did not let it edit. */
  deniedEdits?: string[];
  usage: Usage;
  sessionId?: string;
}

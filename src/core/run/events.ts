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

/** The first three are the account's trouble, not the card's: they stop dispatch. */
export const FailureKind = z.enum(['auth', 'quota', 'rate_limit', 'other']);
export type FailureKind = z.infer<typeof FailureKind>;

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
  z.object({ type: z.literal('retry'), message: z.string() }),
  z.object({ type: z.literal('usage'), usage: Usage }),
  z.object({ type: z.literal('answer'), text: z.string() }),
  z.object({ type: z.literal('failure'), kind: FailureKind, message: z.string() }),
]);
export type AgentEvent = z.infer<typeof AgentEvent>;

/** One agent session, summed up. */
export interface AgentResult {
  ending: 'answered' | 'failed' | 'timed_out' | 'stopped' | 'killed';
  answer: string;
  failure?: { kind: FailureKind; message: string };
  /** Whether it read or searched anything. Undefined for an agent with no event stream. */
  looked: boolean | undefined;
  /** Shell commands that the agent's permissions refused. */
  denied: string[];
  usage: Usage;
  sessionId?: string;
}

import * as z from 'zod';
import { AgentEvent } from './events';
import { Cause, Outcome, Step } from './run';

/** One line of a run's log. It is data, so that each reader sees it in their own language. */
export const LogEntry = z.discriminatedUnion('type', [
  ...AgentEvent.options,
  z.object({ type: z.literal('step'), step: Step, attempt: z.number(), attempts: z.number() }),
  z.object({ type: z.literal('command'), command: z.string(), baseline: z.boolean().optional() }),
  z.object({ type: z.literal('engine'), name: z.string(), waits: z.boolean().optional() }),
  z.object({ type: z.literal('train'), cards: z.array(z.string()) }),
  z.object({ type: z.literal('output'), text: z.string() }),
  z.object({
    type: z.literal('check'),
    name: z.string(),
    passed: z.boolean(),
    retries: z.number().optional(),
  }),
  z.object({ type: z.literal('check-waits'), name: z.string() }),
  z.object({ type: z.literal('check-again'), name: z.string() }),
  z.object({ type: z.literal('observation'), cause: Cause }),
  z.object({ type: z.literal('truncated') }),
  z.object({ type: z.literal('end'), outcome: Outcome, cause: Cause.optional() }),
]);
export type LogEntry = z.infer<typeof LogEntry>;

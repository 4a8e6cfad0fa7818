import { t } from '@vscode/l10n';
import * as z from 'zod';
import type { AgentEvent, FailureKind } from '../../core/run/events';
import { classify, failure } from '../failure';

/** A fresh session may finish what one that ended so has left. */
const OUT_OF_ROOM = ['max_tokens', 'max_turn_requests'];
const AUTH_REQUIRED = -32000;
/** These codes are still drafts, and few agents use them. */
const LIMITS = new Map<number | undefined, FailureKind>([
  [-32003, 'quota'],
  [-32004, 'overloaded'],
]);
const Reset = z.object({ resetsAt: z.iso.datetime({ offset: true }).transform(Date.parse) });

/** Token counts are not yet a stable part of the protocol, so an agent may leave them out. */
export const TurnEnd = z.object({
  stopReason: z.string(),
  usage: z.object({ totalTokens: z.number() }).optional().catch(undefined),
});

const ErrorReply = z.object({
  code: z.number().optional().catch(undefined),
  message: z.string(),
  data: z.unknown().optional(),
});

export const fault = (message: string): AgentEvent => failure(message, 'other');

/** Some agents give up their turn when a request is refused. What they said until then is their answer. */
export function endOfTurn(stopReason: string, answer: string, wasRefused: boolean): AgentEvent {
  if (stopReason === 'end_turn' || (stopReason === 'cancelled' && wasRefused))
    return { type: 'answer', text: answer };
  const message = t('The agent stopped before it had finished ({0}).', stopReason);
  return { type: 'failure', kind: 'other', message, unfinished: OUT_OF_ROOM.includes(stopReason) };
}

/** Most agents pass on their provider's error, in the message or beside it. */
export function endInError(error: unknown): AgentEvent {
  const { code, message, data } = ErrorReply.safeParse(error).data ?? { message: String(error) };
  const limit = LIMITS.get(code);
  if (limit) return failure(message, limit, Reset.safeParse(data).data?.resetsAt);
  const text = data ? `${message} ${JSON.stringify(data)}` : message;
  const kind = classify(text);
  // JSON-RPC leaves this code to the server, and some agents use it for every error, so a limit's wording comes first.
  return failure(text, kind === 'other' && code === AUTH_REQUIRED ? 'auth' : kind);
}

import * as z from 'zod';
import type { AgentEvent } from '../../core/run/events';
import { LONGEST_ANSWER, Tail } from '../tail';
import { eventOf, ToolCall, updated } from './tool-call';

/** The updates that Junro has a use for. Agents gain others with every release. */
export const Update = z.discriminatedUnion('sessionUpdate', [
  z.object({ sessionUpdate: z.literal('agent_message_chunk'), content: z.object({ text: z.string() }) }),
  z.looseObject({ sessionUpdate: z.literal(['tool_call', 'tool_call_update']) }),
  z.object({
    sessionUpdate: z.literal('usage_update'),
    cost: z.object({ amount: z.number(), currency: z.literal('USD') }),
  }),
]);

/** Turns a session's updates into events. */
export class Updates {
  /** Text arrives a few words at a time. It is one message until the next tool call. */
  private message = new Tail(LONGEST_ANSWER);
  private lastMessage = '';
  private readonly calls = new Map<string, { call: ToolCall; shown: boolean }>();

  constructor(
    private readonly folder: string,
    private readonly hear: (event: AgentEvent) => void,
  ) {}

  add(update: z.infer<typeof Update>): void {
    if (update.sessionUpdate === 'agent_message_chunk') return this.message.add(update.content.text);
    if (update.sessionUpdate === 'usage_update')
      return this.hear({ type: 'usage', usage: { costUsd: update.cost.amount } });
    const call = ToolCall.safeParse(update).data;
    if (call) this.track(call);
  }

  /** Returns all that is known of the call. A pending one is shown only when it is asked about, since it may lack its input. */
  track(update: ToolCall, asked = false): ToolCall {
    const known = this.calls.get(update.id);
    if (!known) this.endMessage();
    const call = updated(known?.call, update);
    const shown = !!known?.shown || asked || (call.status ?? 'pending') !== 'pending';
    if (shown && !known?.shown) this.hear(eventOf(call, this.folder));
    if (call.status === 'completed' || call.status === 'failed') this.calls.delete(call.id);
    else this.calls.set(call.id, { call, shown });
    return call;
  }

  /** Shows the message so far, and returns the last one that had any text. */
  endMessage(): string {
    const { text } = this.message;
    this.message = new Tail(LONGEST_ANSWER);
    if (text) this.hear({ type: 'say', text });
    return (this.lastMessage = text || this.lastMessage);
  }
}

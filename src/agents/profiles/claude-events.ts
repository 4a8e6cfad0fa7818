import * as z from 'zod';
import type { AgentEvent, FailureKind } from '../../core/run/events';
import { classify, failure, kindOfStatus, noticeEnding } from '../failure';
import { jsonLines } from '../json-lines';
import { refusalOf, ToolInput, toolEvent, type ToolTable } from '../tools';
import { costMeter, tokensIn } from './claude-cost';

const text = z.string().optional().catch(undefined);
const count = z.number().optional().catch(undefined);

const Counts = z.record(z.string(), count).catch({});

const Block = z.object({
  type: z.string(),
  text,
  id: text,
  name: text,
  input: ToolInput,
  // These two count only toward a reply's size.
  thinking: text,
  signature: text,
});
const Result = z.object({
  type: z.literal('result'),
  subtype: text,
  is_error: z.boolean().catch(false),
  result: text,
  structured_output: z.unknown().optional(),
  errors: z.array(z.string()).catch([]),
  api_error_status: count,
  num_turns: count,
  total_cost_usd: count,
  usage: Counts,
  permission_denials: z.array(z.object({ tool_use_id: text })).catch([]),
});
const System = z.object({
  type: z.literal('system'),
  subtype: z.string(),
  session_id: text,
  model: text,
  tool_use_id: text,
  error: text,
  error_status: count,
});
const Assistant = z.object({
  type: z.literal('assistant'),
  /** It is set on a message that Claude Code wrote itself, in place of the model's reply. */
  error: text,
  message: z.object({ id: text, model: text, usage: Counts, content: z.array(Block) }),
});
/** A subscription's usage window. `resetsAt` is in seconds. */
const Window = z.object({ status: text, resetsAt: count, rateLimitType: text });
const Line = z.discriminatedUnion('type', [
  System,
  Result,
  Assistant,
  z.object({ type: z.literal('rate_limit_event'), rate_limit_info: Window }),
]);

const ERRORS = new Map<string | undefined, FailureKind>([
  ['authentication_failed', 'auth'],
  ['oauth_org_not_allowed', 'billing'],
  ['billing_error', 'billing'],
  ['rate_limit', 'rate_limit'],
  ['server_error', 'overloaded'],
]);

const TOOLS: ToolTable = {
  read: ['Read', 'WebFetch'],
  search: ['Grep', 'Glob', 'WebSearch'],
  edit: ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'],
  command: ['Bash', 'PowerShell'],
};

/** What the events so far have told, and the result is read by. */
interface Heard {
  /** A refusal gives only the tool call's id, so the event that it would make is kept by that id. */
  refusals: Map<string | undefined, AgentEvent>;
  /** An answer that lacks its structured output is followed by a reminder, and so by a second answer. */
  closingWords: Set<string>;
  error?: string;
  window?: z.infer<typeof Window>;
}

export function claudeEvents(folder: string): (line: string) => AgentEvent[] {
  const heard: Heard = { refusals: new Map(), closingWords: new Set() };
  const meter = costMeter();
  return jsonLines(Line, (line): AgentEvent[] => {
    switch (line.type) {
      case 'system':
        return system(line, heard);
      case 'rate_limit_event':
        heard.window = line.rate_limit_info;
        return [];
      case 'assistant': {
        const { message } = line;
        heard.error = line.error;
        const events = message.content.flatMap((block) => blockEvents(block, heard, folder));
        if (tokensIn(message.usage) === 0) return events;
        const usage = meter(message, Buffer.byteLength(JSON.stringify(message.content)));
        return [...events, { type: 'usage', usage, estimated: true }];
      }
      case 'result':
        return [...line.permission_denials.flatMap((call) => refusal(call, heard)), ...result(line, heard)];
    }
  });
}

function blockEvents(
  { type, text, id, name, input }: z.infer<typeof Block>,
  heard: Heard,
  folder: string,
): AgentEvent[] {
  if (type === 'text' && text) {
    heard.closingWords = new Set([...heard.closingWords, text].slice(-2));
    return [{ type: 'say', text }];
  }
  if (type !== 'tool_use' || !name || name === 'StructuredOutput') return [];
  heard.closingWords.clear();
  const event = toolEvent(TOOLS, name, input, folder);
  const refused = refusalOf(event, input);
  if (refused) heard.refusals.set(id, refused);
  return [event];
}

/** The result lists the refusals again, and each is told once. */
function refusal({ tool_use_id }: { tool_use_id?: string }, { refusals }: Heard): AgentEvent[] {
  const event = refusals.get(tool_use_id);
  refusals.delete(tool_use_id);
  return event ? [event] : [];
}

function system(line: z.infer<typeof System>, heard: Heard): AgentEvent[] {
  if (line.subtype === 'permission_denied') return refusal(line, heard);
  if (line.subtype === 'init' && line.session_id) {
    return [{ type: 'session', id: line.session_id, model: line.model }];
  }
  if (line.subtype !== 'api_retry') return [];
  return [{ type: 'retry', message: withStatus(line.error ?? '', line.error_status) }];
}

function result(line: z.infer<typeof Result>, heard: Heard): AgentEvent[] {
  const usage = { turns: line.num_turns, tokens: tokensIn(line.usage), costUsd: line.total_cost_usd };
  const last = line.structured_output
    ? `\`\`\`junro\n${JSON.stringify(line.structured_output)}\n\`\`\``
    : line.result;
  const answer = [...new Set([...heard.closingWords, last])].filter(Boolean).join('\n\n');
  // Missing structured output does not fail the session, because Junro asks for the result again.
  const isError = line.is_error && line.subtype !== 'error_max_structured_output_retries';
  // An API error still has the subtype "success", and a limit has been seen without `is_error` too.
  const failed = isError || ERRORS.has(heard.error) || noticeEnding(answer);
  return [{ type: 'usage', usage }, failed ? trouble(line, heard) : { type: 'answer', text: answer }];
}

function trouble(line: z.infer<typeof Result>, { error, window }: Heard): AgentEvent {
  const said = [line.result, ...line.errors].filter(Boolean).join('\n') || (line.subtype ?? '');
  const message = withStatus(said, line.api_error_status);
  const worded = classify(message);
  const kind = ERRORS.get(error) ?? kindOfStatus(line.api_error_status) ?? worded;
  // A window is also "rejected" while extra usage pays for the work, so it explains a limit but does not prove one.
  const usedUp = window?.status === 'rejected' && (kind === 'rate_limit' || kind === 'quota');
  // A spend cap comes as a 429 too, but names no window of the plan.
  const capped = worded === 'billing' && !(usedUp && (window.rateLimitType ?? 'overage') !== 'overage');
  if (capped) return failure(message, 'billing');
  if (usedUp) return failure(message, 'quota', window.resetsAt && window.resetsAt * 1000);
  return failure(message, kind === 'rate_limit' && worded === 'quota' ? worded : kind);
}

function withStatus(message: string, status: number | undefined): string {
  return status ? `${message} (HTTP ${status})` : message;
}

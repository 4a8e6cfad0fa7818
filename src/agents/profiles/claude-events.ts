import * as z from 'zod';
import type { AgentEvent } from '../../core/run/events';
import { failure } from '../failure';
import { jsonLines } from '../json-lines';
import { ToolInput, toolEvent, type ToolTable } from '../tools';

const text = z.string().optional().catch(undefined);
const count = z.number().optional().catch(undefined);

const Block = z.object({ type: z.string(), text, id: text, name: text, input: ToolInput });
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
  usage: z.record(z.string(), count).catch({}),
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
const Line = z.discriminatedUnion('type', [
  System,
  Result,
  z.object({ type: z.literal('assistant'), message: z.object({ content: z.array(Block) }) }),
]);

const TOOLS: ToolTable = {
  read: ['Read', 'WebFetch'],
  search: ['Grep', 'Glob', 'WebSearch'],
  edit: ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'],
  command: ['Bash', 'PowerShell'],
};

export function claudeEvents(folder: string): (line: string) => AgentEvent[] {
  // A refusal gives only the tool call's id, so each command is remembered by that id.
  const commands = new Map<string | undefined, string>();
  // An answer that lacks its structured output is followed by a reminder, and so by a second answer.
  let closingWords = new Set<string>();
  return jsonLines(Line, (line) => {
    if (line.type === 'system') return system(line, commands.get(line.tool_use_id));
    if (line.type === 'result') return result(line, closingWords);
    return line.message.content.flatMap(({ type, text, id, name, input }): AgentEvent[] => {
      if (type === 'text' && text) {
        closingWords = new Set([...closingWords, text].slice(-2));
        return [{ type: 'say', text }];
      }
      if (type !== 'tool_use' || !name || name === 'StructuredOutput') return [];
      closingWords.clear();
      if (input.command) commands.set(id, input.command);
      return [toolEvent(TOOLS, name, input, folder)];
    });
  });
}

function system(line: z.infer<typeof System>, command: string | undefined): AgentEvent[] {
  if (line.subtype === 'permission_denied' && command) return [{ type: 'denied', command }];
  if (line.subtype === 'init' && line.session_id) {
    return [{ type: 'session', id: line.session_id, model: line.model }];
  }
  if (line.subtype !== 'api_retry') return [];
  return [{ type: 'retry', message: withStatus(line.error ?? '', line.error_status) }];
}

function result(line: z.infer<typeof Result>, closingWords: Set<string>): AgentEvent[] {
  const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens } = line.usage;
  const counts = [input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens];
  const tokens = counts.reduce((sum: number, part) => sum + (part ?? 0), 0);
  const trouble = [line.result, ...line.errors].filter(Boolean).join('\n') || (line.subtype ?? '');
  const last = line.structured_output
    ? `\`\`\`junro\n${JSON.stringify(line.structured_output)}\n\`\`\``
    : line.result;
  const answer = [...new Set([...closingWords, last])].filter(Boolean).join('\n\n');
  // Missing structured output does not fail the session, because Junro asks for the result again.
  const failed = line.is_error && line.subtype !== 'error_max_structured_output_retries';
  return [
    { type: 'usage', usage: { turns: line.num_turns, tokens, costUsd: line.total_cost_usd } },
    // An API error still has the subtype "success".
    failed ? failure(withStatus(trouble, line.api_error_status)) : { type: 'answer', text: answer },
  ];
}

function withStatus(message: string, status: number | undefined): string {
  return status ? `${message} (HTTP ${status})` : message;
}

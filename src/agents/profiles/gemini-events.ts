import * as z from 'zod';
import type { AgentEvent } from '../../core/run/events';
import type { Invocation } from '../agent';
import { failure } from '../failure';
import { jsonLines } from '../json-lines';
import { LONGEST_ANSWER, Tail } from '../tail';
import { ToolInput, toolEvent, type ToolTable } from '../tools';

const Trouble = z
  .object({ type: z.string().catch(''), message: z.string().catch('') })
  .optional()
  .catch(undefined);
const Line = z.discriminatedUnion('type', [
  z.object({ type: z.literal('init'), session_id: z.string(), model: z.string().optional() }),
  z.object({ type: z.literal('message'), role: z.literal('assistant'), content: z.string() }),
  z.object({
    type: z.literal('tool_use'),
    tool_id: z.string(),
    tool_name: z.string(),
    parameters: ToolInput,
  }),
  z.object({ type: z.literal('tool_result'), tool_id: z.string(), error: Trouble }),
  z.object({ type: z.literal('error'), message: z.string() }),
  z.object({
    type: z.literal('result'),
    status: z.string(),
    error: Trouble,
    stats: z.object({ total_tokens: z.number() }).optional().catch(undefined),
  }),
]);

const TOOLS: ToolTable = {
  read: ['read_file', 'read_many_files', 'web_fetch'],
  search: [
    'glob',
    'grep_search',
    'search_file_content',
    'list_directory',
    'google_web_search',
    'invoke_agent',
  ],
  edit: ['write_file', 'replace'],
  command: ['run_shell_command'],
};
const REFUSALS = ['policy_violation', 'tool_not_registered'];

export function geminiEvents(folder: string): Pick<Invocation, 'read' | 'readStderr'> {
  const commands = new Map<string, string>();
  // Text arrives a few words at a time, so it is collected and emitted when the next other event comes.
  let message = new Tail(LONGEST_ANSWER);
  let lastError = '';
  const finishMessage = (): AgentEvent[] => {
    const { text } = message;
    message = new Tail(LONGEST_ANSWER);
    return text ? [{ type: 'say', text }] : [];
  };
  const read = jsonLines(Line, (line): AgentEvent[] => {
    switch (line.type) {
      case 'init':
        return [{ type: 'session', id: line.session_id, model: line.model }];
      case 'message':
        message.add(line.content);
        return [];
      case 'tool_use':
        if (line.parameters.command) commands.set(line.tool_id, line.parameters.command);
        return [...finishMessage(), toolEvent(TOOLS, line.tool_name, line.parameters, folder)];
      case 'tool_result': {
        const command = commands.get(line.tool_id);
        commands.delete(line.tool_id);
        return command && REFUSALS.includes(line.error?.type ?? '') ? [{ type: 'denied', command }] : [];
      }
      case 'error':
        lastError = line.message;
        return [];
      case 'result': {
        const answer: AgentEvent = { type: 'answer', text: message.text };
        return [
          ...finishMessage(),
          { type: 'usage', usage: { tokens: line.stats?.total_tokens } },
          line.status === 'success' ? answer : failure(line.error?.message || lastError || line.status),
        ];
      }
    }
  });
  return {
    read,
    readStderr: (line) => (/^Attempt \d+ failed/.test(line) ? [{ type: 'retry', message: line }] : []),
  };
}

import * as z from 'zod';
import type { AgentEvent } from '../../core/run/events';
import { failureOf } from '../failure';
import { jsonLines, parseJson } from '../json-lines';
import { shellEvent, wordsOf } from '../shell';
import { shortPath } from '../tools';

const Item = z.discriminatedUnion('type', [
  z.object({ type: z.literal('agent_message'), text: z.string() }),
  z.object({ type: z.literal('command_execution'), command: z.string() }),
  z.object({ type: z.literal('file_change'), changes: z.array(z.object({ path: z.string() })) }),
  z.object({ type: z.literal('mcp_tool_call'), server: z.string(), tool: z.string() }),
  z.object({ type: z.literal('web_search'), query: z.string() }),
]);
const Line = z.discriminatedUnion('type', [
  z.object({ type: z.literal('thread.started'), thread_id: z.string() }),
  z.object({
    type: z.enum(['item.started', 'item.completed']),
    item: z.object({ id: z.string() }).and(Item),
  }),
  z.object({ type: z.literal('error'), message: z.string() }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
  z.object({
    type: z.literal('turn.completed'),
    usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional().catch(undefined),
  }),
]);

const Summarised = z.object({ summary: z.string() });

export function codexEvents(folder: string): (line: string) => AgentEvent[] {
  const started = new Set<string>();
  let lastMessage = '';
  return jsonLines(Line, (line): AgentEvent[] => {
    switch (line.type) {
      case 'thread.started':
        return [{ type: 'session', id: line.thread_id }];
      case 'item.started':
        if (line.item.type !== 'command_execution') return [];
        started.add(line.item.id);
        return startEvents(line.item, folder);
      case 'item.completed':
        if (line.item.type === 'agent_message') lastMessage = line.item.text;
        return started.delete(line.item.id) ? [] : startEvents(line.item, folder);
      case 'error':
        return [{ type: 'retry', message: line.message }];
      case 'turn.failed': {
        // The event has only a message, which gives a limit's end without its seconds.
        const { resetsAt, ...failure } = failureOf(line.error.message);
        return [{ type: 'failure', ...failure, resetsAt: resetsAt && resetsAt + 60_000 }];
      }
      case 'turn.completed': {
        const tokens = line.usage && line.usage.input_tokens + line.usage.output_tokens;
        return [
          { type: 'usage', usage: { tokens } },
          { type: 'answer', text: lastMessage },
        ];
      }
    }
  });
}

function startEvents(item: z.infer<typeof Item>, folder: string): AgentEvent[] {
  switch (item.type) {
    case 'agent_message':
      // With an output schema, Codex also formats its progress messages as JSON (openai/codex#19816).
      return [{ type: 'say', text: parseJson(Summarised, item.text)?.summary || item.text }];
    case 'command_execution':
      return [shellEvent(unwrapped(item.command))];
    case 'file_change':
      return item.changes.map(({ path }) => ({
        type: 'tool',
        action: 'edit',
        target: shortPath(path, folder),
      }));
    case 'mcp_tool_call':
      return [{ type: 'tool', action: 'other', target: `${item.server} ${item.tool}` }];
    case 'web_search':
      return [{ type: 'tool', action: 'search', target: item.query }];
  }
}

/** Removes the shell that Codex wraps around a command, so `bash -lc 'npm test'` becomes `npm test`. */
function unwrapped(command: string): string {
  const words = wordsOf(command);
  return (/^-(?:l?c|Command)$/.test(words.at(-2) ?? '') && words.at(-1)) || command;
}

import * as z from 'zod';
import type { AgentEvent } from '../../core/run/events';
import type { Invocation } from '../agent';
import { failure, kindOfStatus } from '../failure';
import { jsonLines } from '../json-lines';
import { resetTimeIn } from '../reset-time';
import { LONGEST_ANSWER, Tail } from '../tail';
import { refusalOf, ToolInput, toolEvent, type ToolTable } from '../tools';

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
/** It exits with the HTTP status, of which POSIX keeps the low byte, or with 41 when it has no way to sign in. */
const EXIT_CODES: Invocation['exitCodes'] = { 41: 'auth' };
for (const status of [401, 429, 500, 503])
  EXIT_CODES[status] = EXIT_CODES[status % 256] = kindOfStatus(status) ?? 'other';

export function geminiEvents(folder: string): Pick<Invocation, 'read' | 'readStderr' | 'exitCodes'> {
  const refusals = new Map<string, AgentEvent | undefined>();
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
        lastError = '';
        return [];
      case 'tool_use': {
        const call = toolEvent(TOOLS, line.tool_name, line.parameters, folder);
        refusals.set(line.tool_id, refusalOf(call, line.parameters));
        return [...finishMessage(), call];
      }
      case 'tool_result': {
        const refusal = refusals.get(line.tool_id);
        refusals.delete(line.tool_id);
        return refusal && REFUSALS.includes(line.error?.type ?? '') ? [refusal] : [];
      }
      case 'error':
        lastError = line.message;
        return [];
      case 'result': {
        // A detected loop and the turn limit end with a warning, and then with a result that says "success".
        const answer: AgentEvent = lastError
          ? { type: 'failure', kind: 'other', message: lastError, unfinished: true }
          : { type: 'answer', text: message.text };
        return [
          ...finishMessage(),
          { type: 'usage', usage: { tokens: line.stats?.total_tokens } },
          line.status === 'success' ? answer : trouble(line.error?.message || lastError || line.status),
        ];
      }
    }
  });
  return { read, readStderr, exitCodes: EXIT_CODES };
}

function readStderr(line: string): AgentEvent[] {
  if (/^Attempt \d+ failed/.test(line)) return [{ type: 'retry', message: line }];
  // An account that Gemini CLI does not serve is refused before any event, and a long stack trace follows.
  const refusal = /\bIneligibleTierError: (.+)/.exec(line)?.[1];
  return refusal ? [failure(refusal, 'billing')] : [];
}

/** Gemini CLI's own class for an error does not reach its events, so these are the tests that it makes itself. */
function trouble(text: string): AgentEvent {
  // The advice that follows a 429 is always the same, and would hide the reason in a one-line summary.
  const message = /^\[API Error: .*\]/s.exec(text)?.[0] ?? text;
  if (/\blimit: 0(?!\.?\d)|\bspend(?:ing)? cap/i.test(message)) return failure(message, 'billing');
  // The Gemini API's daily quotas start again at midnight Pacific time.
  if (message.includes('exhausted your daily quota'))
    return failure(message, 'quota', resetTimeIn('resets 12am (America/Los_Angeles)', Date.now()));
  if (message.includes('exhausted your capacity')) return failure(message, 'quota');
  // Google says "check your plan and billing" even of a limit per minute.
  return failure(
    message,
    /exceeded your current quota|request a quota increase/.test(text) ? 'rate_limit' : undefined,
  );
}

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import type { AgentEvent } from '../../core/run/events';
import { jsonLinesIn } from '../read-files';
import { shellEvent } from '../shell';

/** A tool call is recorded as JSON in `arguments` or, with newer models, as JavaScript in `input`. */
const Entry = z.object({
  payload: z.object({
    call_id: z.string(),
    arguments: z.string().optional(),
    input: z.string().optional(),
    output: z.unknown().optional(),
  }),
});
const COMMAND = /\bcmd["']?\s*:\s*(["'`])((?:\\.|(?!\1)[^\\])*)\1/gs;
const STOPPED =
  /cannot ask for escalated|read-only file system|operation not permitted|could not resolve host|\bEAI_AGAIN\b/i;
const SUCCEEDED = /exited with code 0|exit_code\\*":0/;

/** Codex emits no event for a command that its sandbox blocks, so this reads the thread's log under `sessions`. */
export async function codexRefusals(home: string, threadId: string): Promise<AgentEvent[]> {
  const sessions = join(home, 'sessions');
  const files = await readdir(sessions, { recursive: true }).catch(() => []);
  const record = files.find((file) => file.endsWith(`${threadId}.jsonl`));
  if (!record) return [];
  const commands = new Map<string, string | undefined>();
  const refusals: AgentEvent[] = [];
  for await (const { payload } of jsonLinesIn(join(sessions, record), Entry)) {
    const call = payload.arguments ?? payload.input;
    if (call) commands.set(payload.call_id, soleCommand(call));
    const command = commands.get(payload.call_id);
    const output = JSON.stringify(payload.output ?? '');
    if (command && STOPPED.test(output) && !SUCCEEDED.test(output))
      refusals.push({ type: 'denied', command });
  }
  return refusals;
}

/**
 * Skips a call with several commands, since any of them may be the blocked one. Skips reads too, since their output is
 * only a file's text.
 */
function soleCommand(call: string): string | undefined {
  const [only, ...more] = [...call.matchAll(COMMAND)].map((match) => match[2] ?? '');
  const command = only?.replace(/\\(.)/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped));
  return command && more.length === 0 && shellEvent(command).action === 'command' ? command : undefined;
}

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import type { AgentEvent } from '../../core/run/events';
import { jsonLinesIn } from '../read-files';
import { shellEvent } from '../shell';

/** A call is JSON `arguments` or, with newer models, a JavaScript `input`. */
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

/** What the sandbox stopped leaves no event. It shows only in the thread's own record, under `sessions`. */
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

/** Of several there is no telling which was stopped, and what a read prints is only the file's text. */
function soleCommand(call: string): string | undefined {
  const [only, ...more] = [...call.matchAll(COMMAND)].map((match) => match[2] ?? '');
  const command = only?.replace(/\\(.)/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped));
  return command && more.length === 0 && shellEvent(command).action === 'command' ? command : undefined;
}

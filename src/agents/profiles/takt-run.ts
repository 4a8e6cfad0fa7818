import { createReadStream } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import * as z from 'zod';
import type { AgentEvent } from '../../core/run/events';
import { failure } from '../failure';
import { parseJson } from '../json-lines';
import { LONGEST_ANSWER, Tail } from '../tail';

export const RUNS = '.takt/runs';

const Entry = z.discriminatedUnion('type', [
  z.object({ type: z.literal('step_complete'), content: z.string().catch('') }),
  z.object({ type: z.literal('workflow_abort'), reason: z.string() }),
]);

/** Oldest first: their names begin with the time. */
export function taktRuns(folder: string): Promise<string[]> {
  return listing(join(folder, RUNS), /^\d/);
}

/** TAKT's stdout is for people. What it did is in its run folder: reports, and a log of each step's answer. */
export async function taktOutcome(run: string): Promise<AgentEvent[]> {
  const steps = new Tail(LONGEST_ANSWER);
  let last = '';
  let abort: string | undefined;
  for (const log of await listing(join(run, 'logs'), /\.jsonl$/)) {
    for await (const line of createInterface(createReadStream(log))) {
      const entry = parseJson(Entry, line);
      if (entry?.type === 'workflow_abort') abort = entry.reason;
      if (entry?.type === 'step_complete') steps.add(`${(last = entry.content)}\n\n`);
    }
  }
  const files = await listing(join(run, 'reports'), /\.md$/);
  const reports = await Promise.all(files.map((file) => readFile(file, 'utf8')));
  // The last step's answer stays at the end, where a closing block is looked for.
  const text = reports.length > 0 ? [...reports, last].join('\n\n') : steps.text;
  return [{ type: 'answer', text }, ...(abort === undefined ? [] : [failure(abort)])];
}

async function listing(folder: string, pattern: RegExp): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(folder, name));
}

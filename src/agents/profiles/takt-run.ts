import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import type { AgentEvent } from '../../core/run/events';
import { failure } from '../failure';
import { jsonLinesIn, readIfThere } from '../read-files';

export const RUNS = '.takt/runs';

const Entry = z.discriminatedUnion('type', [
  z.object({ type: z.literal('step_complete'), status: z.string().optional(), content: z.string() }),
  z.object({ type: z.literal('workflow_abort'), reason: z.string() }),
]);

/** Lists the runs oldest first, since their names begin with the time. */
export function taktRuns(folder: string): Promise<string[]> {
  return listing(join(folder, RUNS), /^\d/);
}

/** TAKT's stdout is not machine-readable, so the outcome comes from the reports and step log in its run folder. */
export async function taktOutcome(run: string, providerError: string): Promise<AgentEvent[]> {
  const answers: string[] = [];
  let abort: string | undefined;
  for (const log of await listing(join(run, 'logs'), /\.jsonl$/)) {
    for await (const entry of jsonLinesIn(log, Entry)) {
      if (entry.type === 'workflow_abort') abort = entry.reason;
      else if (entry.status !== 'error') answers.push(entry.content);
    }
  }
  const files = await listing(join(run, 'reports'), /\.md$/);
  const reports = await Promise.all(files.map(readIfThere));
  // The last step's answer goes at the end, because that is where Junro looks for the result block.
  const text = (reports.length > 0 ? [...reports, ...answers.slice(-1)] : answers).join('\n\n');
  const failures = abort === undefined ? [] : [failure(`${abort}\n${providerError}`.trim())];
  return [{ type: 'answer', text }, ...failures];
}

async function listing(folder: string, pattern: RegExp): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(folder, name));
}

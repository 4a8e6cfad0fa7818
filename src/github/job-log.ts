import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { shorten } from '../core/run/prose';
import { endpointOf } from './api';
import { gh } from './gh';
import type { Repository } from './repository';

const MOST_STEPS = 3;
const MOST_LINES = 80;
const LONGEST_LINE = 300;
/** For all the steps of a job. */
const MOST_CHARACTERS = 3600;

const TIME_STAMP = /^\uFEFF?\d{4}-\S+Z ?/;
const STEP = '##[group]Run ';
const GROUP_END = '##[endgroup]';
const ERROR = '##[error]';
/** Without it, a gh that has this flag refuses a log with colours. An older one refuses the flag. */
const COLOURS = '--allow-escape-sequences';

/** What failed in a job of GitHub Actions. It is empty if the log has expired, or the account may not read it. */
export async function failureInJob(repository: Repository, job: number): Promise<string> {
  const flags = (await gh(['api', '--help'])).stdout.includes(COLOURS) ? [COLOURS] : [];
  const endpoint = endpointOf(repository, `actions/jobs/${job}/logs`);
  // A log can be hundreds of megabytes, so it is never held whole.
  const output = new PassThrough();
  const lines = createInterface({ input: output, crlfDelay: Infinity });
  const [failure] = await Promise.all([
    failureIn(lines),
    gh(['api', '--hostname', repository.host, ...flags, endpoint], { output }).finally(() => output.end()),
  ]);
  return failure;
}

interface Step {
  command: string;
  /** Its newest lines. */
  lines: string[];
  /** Those lines as they were at its last error. What follows that is the job's clean-up. */
  atError?: string[];
}

/** The command of each step that reported an error, and the end of what it printed. */
export async function failureIn(log: AsyncIterable<string> | Iterable<string>): Promise<string> {
  const failed = new Set<Step>();
  let step: Step = { command: '', lines: [] };
  for await (const raw of log) {
    const line = shorten(stripVTControlCharacters(raw).replace(TIME_STAMP, '').trimEnd(), LONGEST_LINE);
    if (line.startsWith(STEP)) {
      step = { command: `$ ${line.slice(STEP.length)}`, lines: [] };
    } else if (line && line !== GROUP_END) {
      if (step.lines.push(line) > MOST_LINES) step.lines.shift();
      if (!line.startsWith(ERROR)) continue;
      step.atError = [...step.lines];
      if (failed.size < MOST_STEPS) failed.add(step);
    }
  }
  return [...failed].map((each) => endOf(each, MOST_CHARACTERS / failed.size)).join('\n\n');
}

function endOf({ command, atError = [] }: Step, room: number): string {
  const lines = [...atError];
  while ([command, ...lines].join('\n').length > room) lines.shift();
  const isCut = lines.length < atError.length || lines.length === MOST_LINES;
  return [command, isCut && '…', ...lines].filter(Boolean).join('\n');
}

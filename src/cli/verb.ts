import { t } from '@vscode/l10n';
import { type Command, InvalidArgumentError } from 'commander';
import { openProject, type Project } from '../app/project';
import { inert } from '../app/wording/terminal';
import { agentNamed, PERSON } from '../core/board/journal';
import { refuse } from '../core/refusal';
import type { Reply } from './output';

/** Inside a run, the caller is that run's agent. This stops mistakes; it is no sandbox. */
export const caller = (): string => (process.env.JUNRO_RUN ? agentNamed(process.env.JUNRO_RUN) : PERSON);

export const projectOf = (command: Command): Promise<Project> =>
  openProject(command.optsWithGlobals<{ directory?: string }>().directory ?? process.cwd(), __dirname);

/** The action of a verb: it gets the project, then the verb's arguments and options, and its reply is printed. */
export function replying<Args extends unknown[]>(
  act: (project: Project, ...args: Args) => Promise<Reply>,
): (this: Command, ...args: Args) => Promise<void> {
  return async function (...args) {
    const { json } = this.optsWithGlobals<{ json?: boolean }>();
    const reply = await act(await projectOf(this), ...args);
    const lines = json
      ? [JSON.stringify(reply.json)]
      : reply.text().flatMap((line) => (typeof line === 'string' ? inert(line) : []));
    if (lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`);
    if (reply.failed) process.exitCode = 1;
  };
}

/** A hook for verbs that an agent may not use. */
export function personOnly(command: Command): void {
  if (caller() !== PERSON) refuse({ kind: 'person-only', verb: command.name() });
}

export const idList = (typed: string): string[] =>
  typed
    .normalize('NFKC')
    .split(/[\s,、;]+/)
    .filter(Boolean);

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function positive(typed: string): number {
  const number = Number(typed.normalize('NFKC'));
  if (number > 0 && Number.isFinite(number)) return number;
  throw new InvalidArgumentError(t('Give a number above zero.'));
}

export function count(typed: string): number {
  const number = positive(typed);
  if (Number.isInteger(number)) return number;
  throw new InvalidArgumentError(t('Give a whole number.'));
}

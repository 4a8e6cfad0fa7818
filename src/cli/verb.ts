import type { Command } from 'commander';
import { openProject, type Project } from '../app/project';
import { inert } from '../app/wording/terminal';
import { agentNamed, PERSON } from '../core/board/journal';
import { refuse } from '../core/refusal';
import type { Reply } from './output';

/** Inside a run, the caller is that run's agent. This stops mistakes; it is no sandbox. */
export const caller = (): string => (process.env.JUNRO_RUN ? agentNamed(process.env.JUNRO_RUN) : PERSON);

export const projectOf = (command: Command): Promise<Project> =>
  openProject(command.optsWithGlobals<{ directory?: string }>().directory ?? process.cwd(), __dirname);

/** What a verb does. It gets the project, then the verb's arguments and options. */
type Action<Args extends unknown[]> = (project: Project, ...args: Args) => Promise<Reply>;

/** Runs an action for Commander, and prints its reply. */
export function replying<Args extends unknown[]>(
  act: Action<Args>,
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

/** Loads an action only when its verb is used, which keeps `ready` and `done` quick. */
export function lazily<Args extends unknown[]>(
  load: () => Promise<Action<Args>>,
): ReturnType<typeof replying<Args>> {
  return replying<Args>(async (project, ...args) => (await load())(project, ...args));
}

/** A hook for verbs that an agent may not use. */
export function personOnly(command: Command): void {
  if (caller() !== PERSON) refuse({ kind: 'person-only', verb: command.name() });
}

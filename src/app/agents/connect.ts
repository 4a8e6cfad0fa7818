import { homedir } from 'node:os';
import { join } from 'node:path';
import { ask } from '../../agents/ask';
import { resolveAgent } from '../../agents/registry';
import { refuse } from '../../core/refusal';
import { findProgram } from '../../process/find-program';
import { loadConfig } from '../config/config';
import { changeJsonc } from '../config/jsonc';
import type { Project } from '../project';
import { FORWARDED, forwardedNames, forwardVariables } from './codex-variables';
import { launcherCommand, writeLaunchers } from './launchers';

export type ChatClient = 'claude' | 'codex' | 'cursor';

/** Registers `junro mcp` for the user, in all projects: the server finds the board of the folder that it starts in. */
export async function connectClient(project: Project, client: ChatClient): Promise<void> {
  await writeLaunchers(project.programs);
  const server = [...launcherCommand(project.programs), 'mcp'];
  if (client === 'cursor') return connectCursor(server);

  const { command, setup } = resolveAgent(client, (await loadConfig(project.root)).agents);
  if (!(await findProgram(command[0] ?? '', project.root)))
    refuse({ kind: 'agent-missing', name: client, install: setup?.install ?? '' });
  const add = async (options: string[]): Promise<void> => {
    const added = await ask([...command, 'mcp', 'add', 'junro', ...options, '--', ...server], project.root);
    if (added?.code !== 0)
      refuse({ kind: 'not-connected', name: client, detail: (added?.stderr || added?.stdout || '').trim() });
  };
  if (client === 'codex') {
    const earlier = await forwardedNames(command, project.root);
    await add(['--env', `${FORWARDED}=1`]);
    return forwardVariables(earlier).catch(({ message }: Error) =>
      refuse({ kind: 'not-connected', name: client, detail: message }),
    );
  }
  // Claude Code does not replace an entry.
  await ask([...command, 'mcp', 'remove', '--scope', 'user', 'junro'], project.root);
  await add(['--scope', 'user']);
}

/** Cursor has no command for it, and does not start a user's server in the project's folder. */
async function connectCursor([command, ...args]: string[]): Promise<void> {
  const junro = { command, args: [...args, '-C', '${workspaceFolder}'] };
  await changeJsonc(join(homedir(), '.cursor', 'mcp.json'), ['mcpServers'], { junro });
}

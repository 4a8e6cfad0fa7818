import { homedir } from 'node:os';
import { join } from 'node:path';
import { ask } from '../../agents/ask';
import { resolveAgent } from '../../agents/registry';
import { refuse } from '../../core/refusal';
import { findProgram } from '../../process/find-program';
import { loadConfig } from '../config/config';
import { changeJsonc } from '../config/jsonc';
import type { Project } from '../project';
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
  const scope = client === 'claude' ? ['--scope', 'user'] : [];
  // Claude Code does not replace an entry.
  if (client === 'claude') await ask([...command, 'mcp', 'remove', ...scope, 'junro'], project.root);
  const added = await ask([...command, 'mcp', 'add', ...scope, 'junro', '--', ...server], project.root);
  if (added?.code !== 0)
    refuse({ kind: 'not-connected', name: client, detail: (added?.stderr || added?.stdout || '').trim() });
}

/** Cursor has no command for it, and does not start a user's server in the project's folder. */
async function connectCursor([command, ...args]: string[]): Promise<void> {
  const junro = { command, args: [...args, '-C', '${workspaceFolder}'] };
  await changeJsonc(join(homedir(), '.cursor', 'mcp.json'), ['mcpServers'], { junro });
}

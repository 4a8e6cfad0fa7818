import { join } from 'node:path';
import * as vscode from 'vscode';
import { version } from '../../../package.json';
import { sameLanguage } from '../../app/wording/language';
import { nodeProgram } from '../../app/agents/launchers';
import { coalesce } from '../../app/coalesce';
import { logError } from '../log';
import { choices } from '../settings';
import type { Workspace } from '../workspace';

interface Server {
  command: string;
  args: string[];
  env: Record<string, string>;
}

interface CursorMcp {
  registerServer(config: { name: string; server: Server }): void;
  unregisterServer(name: string): void;
}

/** Forks differ from the typings: Cursor has an API of its own, and some have none. */
const forkApi: { cursor?: { mcp?: CursorMcp }; lm?: Partial<typeof vscode.lm> } = vscode;

export const isCursor = (): boolean => !!forkApi.cursor?.mcp;

/** Offers the editor's own chat one server for each project. */
export function offerToChat(workspace: Workspace): vscode.Disposable {
  const changes = new vscode.EventEmitter<void>();
  const cursor = forkApi.cursor?.mcp;
  const offer = cursor
    ? offerToCursor(cursor, workspace, changes.event)
    : forkApi.lm?.registerMcpServerDefinitionProvider?.('junro', {
        onDidChangeMcpServerDefinitions: changes.event,
        provideMcpServerDefinitions: async () =>
          [...(await serversOf(workspace))].map(
            ([name, { command, args, env }]) =>
              new vscode.McpStdioServerDefinition(name, command, args, env, version),
          ),
        resolveMcpServerDefinition: (server) => workspace.programs.install().then(() => server),
      });
  return vscode.Disposable.from(
    ...(offer ? [offer] : []),
    changes,
    workspace.onDidChange((live) => live ?? changes.fire()),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('junro.agent') && changes.fire(),
    ),
  );
}

function offerToCursor(
  cursor: CursorMcp,
  workspace: Workspace,
  onChange: vscode.Event<void>,
): vscode.Disposable {
  let names: string[] = [];
  const withdraw = (): void => names.forEach((name) => cursor.unregisterServer(name));
  const register = async (): Promise<void> => {
    const [servers] = await Promise.all([serversOf(workspace), workspace.programs.install()]);
    withdraw();
    names = [...servers.keys()];
    servers.forEach((server, name) => cursor.registerServer({ name, server }));
  };
  const renew = coalesce(() => register().catch(logError));
  void renew();
  return vscode.Disposable.from(onChange(renew), new vscode.Disposable(withdraw));
}

async function serversOf(workspace: Workspace): Promise<Map<string, Server>> {
  const [command] = await Promise.all([nodeProgram(), workspace.ready]);
  const cli = join(workspace.programs.folder, 'cli.js');
  return new Map(
    workspace.projects.map(({ project: { root, name } }, _, all) => [
      all.length > 1 ? `junro-${name}` : 'junro',
      {
        command,
        args: [cli, 'mcp', '-C', root, '--agent', choices(root).agent],
        env: { ...sameLanguage(), ELECTRON_RUN_AS_NODE: '1' },
      },
    ]),
  );
}

import { Disposable, type ExtensionContext } from 'vscode';
import type { Workspace } from '../workspace';
import { offerToChat } from './mcp-provider';
import { registerCliAccess } from './cli-access';
import { registerPages } from './pages';
import { registerSetup } from './setup';
import { registerTakeOver } from './take-over';

export const registerAgents = (workspace: Workspace, context: ExtensionContext): Disposable =>
  Disposable.from(
    registerPages(),
    registerTakeOver(workspace),
    registerSetup(workspace),
    registerCliAccess(workspace, context.environmentVariableCollection),
    offerToChat(workspace),
  );

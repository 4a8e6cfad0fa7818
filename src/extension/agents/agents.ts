import { Disposable, type ExtensionContext } from 'vscode';
import type { Workspace } from '../workspace';
import { offerToChat } from './mcp-provider';
import { registerOutside } from './outside';
import { registerPages } from './pages';
import { registerSetup } from './setup';
import { registerTakeOver } from './take-over';

export const registerAgents = (workspace: Workspace, context: ExtensionContext): Disposable =>
  Disposable.from(
    registerPages(),
    registerTakeOver(workspace),
    registerSetup(workspace),
    registerOutside(workspace, context.environmentVariableCollection),
    offerToChat(workspace),
  );

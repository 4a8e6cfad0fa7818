import { env, type ExtensionContext, l10n } from 'vscode';
import { speak } from '../app/wording/language';
import { activateAgents } from './agents/agents';
import { registerCommands } from './command';
import { activateCommands } from './commands/commands';
import { log } from './log';
import { activatePanel } from './panel/panel';
import { registerNotices } from './notices/register';
import { registerResearch } from './origin/register';
import { registerProjects } from './projects/register';
import { Programs } from './programs';
import { activateStatusBar } from './status-bar';
import { activateSidebar } from './tree/sidebar';
import { activateWalkthrough } from './walkthrough';
import { Workspace } from './workspace';

export function activate(context: ExtensionContext): void {
  if (l10n.bundle) speak(env.language, l10n.bundle);
  const workspace = new Workspace(new Programs(context));
  context.subscriptions.push(
    log,
    workspace,
    registerCommands({ 'junro.showLog': () => log.show() }),
    activateSidebar(workspace),
    activateStatusBar(workspace),
    activateCommands(workspace),
    activatePanel(workspace, context.extensionUri),
    activateAgents(workspace, context),
    registerNotices(workspace, context),
    registerResearch(workspace, context),
    registerProjects(workspace),
    activateWalkthrough(workspace, context),
  );
}

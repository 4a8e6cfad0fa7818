import { env, type ExtensionContext, l10n } from 'vscode';
import { speak } from '../app/wording/language';
import { registerAgents } from './agents/agents';
import { registerCommands } from './command';
import { registerCardCommands } from './commands/commands';
import { registerSettingsFollower } from './follow-settings';
import { log } from './log';
import { registerPanel } from './panel/panel';
import { untilPlanTasksEnd } from './panel/plan-worker';
import { registerNotices } from './notices/register';
import { registerResearch } from './origin/register';
import { registerProjects } from './projects/register';
import { Programs } from './programs';
import { registerStatusBar } from './status-bar';
import { registerSync } from './sync';
import { registerSidebar } from './tree/sidebar';
import { registerWalkthrough } from './walkthrough';
import { Workspace } from './workspace';

export function activate(context: ExtensionContext): void {
  if (l10n.bundle) speak(env.language, l10n.bundle);
  const workspace = new Workspace(new Programs(context));
  context.subscriptions.push(
    log,
    workspace,
    registerCommands({ 'junro.showLog': () => log.show() }),
    registerSidebar(workspace),
    registerStatusBar(workspace),
    registerCardCommands(workspace, context.workspaceState),
    registerSettingsFollower(workspace),
    registerPanel(workspace, context),
    registerAgents(workspace, context),
    registerNotices(workspace, context),
    registerResearch(workspace, context),
    registerProjects(workspace),
    registerSync(workspace),
    registerWalkthrough(workspace, context),
  );
}

/** The editor disposes of the subscriptions meanwhile, and waits a few seconds for this. */
export const deactivate = (): Promise<void> => untilPlanTasksEnd();

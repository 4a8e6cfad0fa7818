import { access } from 'node:fs/promises';
import { delimiter } from 'node:path';
import { t } from '@vscode/l10n';
import {
  ConfigurationTarget,
  Disposable,
  type EnvironmentVariableCollection,
  ProgressLocation,
  window,
  workspace as editor,
} from 'vscode';
import { type ChatClient, connectClient } from '../../app/agents/connect';
import { launcherFolder, writeLaunchers } from '../../app/agents/launchers';
import { projectFrom } from '../card-ref';
import { registerCommands } from '../command';
import { logError } from '../log';
import type { Programs } from '../programs';
import { settings } from '../settings';
import type { Workspace } from '../workspace';
import { isCursor } from './mcp-provider';

/** Lets terminals and other tools reach `junro`. */
export function registerCliAccess(
  workspace: Workspace,
  variables: EnvironmentVariableCollection,
): Disposable {
  const renew = (): Promise<void> => renewLaunchers(workspace.programs, variables);
  renew().catch(logError);
  return Disposable.from(
    editor.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('junro.onPath') && renew().catch(logError),
    ),
    registerCommands({
      'junro.connect': (ref: unknown) => connect(workspace, ref),
      'junro.addToPath': async () => {
        await settings().update('onPath', true, ConfigurationTarget.Global);
        await renew();
        window
          .createTerminal({ message: t('New terminals have the junro command. Try: junro --help') })
          .show();
      },
    }),
  );
}

/** Runs at each start, since the extension or the editor may have been updated. It writes only launchers that were asked for. */
async function renewLaunchers(programs: Programs, variables: EnvironmentVariableCollection): Promise<void> {
  const folder = launcherFolder(programs.folder);
  const onPath = settings().get('onPath') === true;
  // A login shell may set PATH afresh, so it is changed once more after the shell's own start-up.
  const when = { applyAtProcessCreation: true, applyAtShellIntegration: true };
  if (onPath) variables.prepend('PATH', folder + delimiter, when);
  else variables.delete('PATH');
  if (
    !onPath &&
    !(await access(folder).then(
      () => true,
      () => false,
    ))
  )
    return;
  await programs.install();
  await writeLaunchers(programs.folder);
}

async function connect(workspace: Workspace, ref: unknown): Promise<void> {
  const project = (await projectFrom(workspace, ref))?.project;
  if (!project) return;
  const clients: { label: string; client: ChatClient; detail: string }[] = [
    {
      label: 'Claude Code',
      client: 'claude',
      detail: t('Runs "{0}", for all your projects.', 'claude mcp add'),
    },
    { label: 'Codex', client: 'codex', detail: t('Runs "{0}", for all your projects.', 'codex mcp add') },
    { label: 'Cursor', client: 'cursor', detail: t('Adds Junro to {0}.', '~/.cursor/mcp.json') },
  ];
  const picked = await window.showQuickPick(clients, { placeHolder: t('Which chat should see your cards?') });
  if (!picked) return;
  // Inside Cursor, its chat has had the server from the start.
  if (picked.client !== 'cursor' || !isCursor()) {
    const title = t('Connecting {0}…', picked.label);
    await window.withProgress({ location: ProgressLocation.Notification, title }, () =>
      connectClient(project, picked.client),
    );
  }
  void window.showInformationMessage(
    t('Start a new {0} chat in this project, and tell it: "Take whatever is ready in Junro."', picked.label),
  );
}

import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import {
  commands,
  Disposable,
  env,
  type ExtensionContext,
  l10n,
  Uri,
  window,
  workspace as editor,
} from 'vscode';
import { coalesce } from '../app/coalesce';
import { loadConfig } from '../app/config/config';
import { registerCommands } from './command';
import type { Workspace } from './workspace';

const CONFIRMATION_MS = 5000;
const LOADING_MS = 500;

/** Registers the commands of the walkthrough's steps, and sets the context keys that tick them. */
export function registerWalkthrough(workspace: Workspace, context: ExtensionContext): Disposable {
  const samplePlan = async (): Promise<string> => {
    // The step's page is the sample itself. The editor finds a page's translation by the same name.
    const page = l10n.bundle ? `sample-plan.nls.${env.language}.md` : 'sample-plan.md';
    const bytes = await editor.fs.readFile(Uri.joinPath(context.extensionUri, 'media', 'walkthrough', page));
    return new TextDecoder().decode(bytes);
  };
  // Running Apply does not tick the step, because it may be refused. The journal says whether it succeeded.
  const untilApplied = workspace.onDidChange(() => {
    if (!workspace.projects.some(({ board }) => board.journal.some(({ what }) => what === 'applied'))) return;
    untilApplied.dispose();
    void commands.executeCommand('setContext', 'junro.hasApplied', true);
  });
  return Disposable.from(
    untilApplied,
    watchChecks(workspace),
    registerCommands({
      'junro.getStarted': () => open(`${context.extension.id}#firstCard`),
      'junro.copySamplePlan': async () => copy(await samplePlan(), t('The sample plan is on the clipboard.')),
      'junro.copyPlanPrompt': () =>
        copy(
          t(
            'Turn what we have discussed into a plan for coding agents. Use a heading for each step, such as "Step 1: …", and keep each step small enough for one session. Under each, give its goal, a line "Depends on:" with the steps that must come first or "none", and a line "Done when:". Make anything that is not known yet an investigation step of its own.',
          ),
          t('Paste the prompt into your chat, then copy its answer.'),
        ),
    }),
  );
}

/**
 * The step that sets up checks is ticked when a file that has some is opened or saved. The key is not set at the start,
 * because the editor never ticks a step whose key was already true when it read the walkthrough.
 */
function watchChecks(workspace: Workspace): Disposable {
  const update = coalesce(async () => {
    const configs = await Promise.all(
      workspace.projects.map(({ project }) => loadConfig(project.root).catch(() => undefined)),
    );
    const hasChecks = configs.some((config) => Object.keys(config?.checks ?? {}).length > 0);
    await commands.executeCommand('setContext', 'junro.hasChecks', hasChecks);
  });
  const files = editor.createFileSystemWatcher('**/.junro{,/config.json}');
  return Disposable.from(
    files,
    files.onDidCreate(update),
    files.onDidChange(update),
    // The file lies outside the watched folders when only a part of the repository is open.
    editor.onDidOpenTextDocument(({ uri }) => uri.path.endsWith('/.junro/config.json') && update()),
  );
}

/**
 * The editor starts to read extensions' walkthroughs when one is first asked for, and may show its own meanwhile.
 * Nothing tells which a tab shows, and a tab keeps its first title, so it is closed and opened again.
 */
async function open(id: string): Promise<void> {
  const show = (): Thenable<unknown> => commands.executeCommand('workbench.action.openWalkthrough', id);
  await show();
  await sleep(LOADING_MS);
  const tab = window.tabGroups.activeTabGroup.activeTab;
  // Files, diffs, terminals and webviews have an input. A walkthrough has none.
  if (!tab || tab.input) return;
  await window.tabGroups.close(tab);
  await show();
}

async function copy(text: string, confirmation: string): Promise<void> {
  await env.clipboard.writeText(text);
  window.setStatusBarMessage(confirmation, CONFIRMATION_MS);
}

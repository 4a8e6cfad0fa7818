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
import { registerCommands } from './command';
import type { Workspace } from './workspace';

const CONFIRMATION_MS = 5000;
const READING_MS = 500;

/** What the walkthrough's steps in the manifest need: their commands, and a way to know that the last is done. */
export function registerWalkthrough(workspace: Workspace, context: ExtensionContext): Disposable {
  const samplePlan = async (): Promise<string> => {
    // The step's page is the sample itself. The editor finds a page's translation by the same name.
    const page = l10n.bundle ? `sample-plan.nls.${env.language}.md` : 'sample-plan.md';
    const bytes = await editor.fs.readFile(Uri.joinPath(context.extensionUri, 'media', 'walkthrough', page));
    return new TextDecoder().decode(bytes);
  };
  // The command would not do: it may be refused, and the editor does not see it when the panel runs it.
  const untilApplied = workspace.onDidChange(() => {
    if (!workspace.projects.some(({ board }) => board.journal.some(({ what }) => what === 'applied'))) return;
    untilApplied.dispose();
    void commands.executeCommand('setContext', 'junro.hasApplied', true);
  });
  return Disposable.from(
    untilApplied,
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
 * The editor starts to read extensions' walkthroughs when one is first asked for, and may show its own meanwhile.
 * Nothing tells which a tab shows, and a tab keeps its first title, so it is closed and opened again.
 */
async function open(id: string): Promise<void> {
  const show = (): Thenable<unknown> => commands.executeCommand('workbench.action.openWalkthrough', id);
  await show();
  await sleep(READING_MS);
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

import { setTimeout as sleep } from 'node:timers/promises';
import { commands, TabInputWebview, window } from 'vscode';

const PATIENCE_MS = 5000;

/**
 * After a reload, the editor hands a webview back only once its tab is shown. This shows it, so that the
 * person gets that panel, with their unsaved edits, and not a second one. There is no API to reveal a tab.
 */
export async function wakeTab(viewType: string, title: string, isAwake: () => boolean): Promise<void> {
  const groups = window.tabGroups.all;
  const tab = groups
    .flatMap((group) => group.tabs)
    .find(
      ({ input, label }) =>
        input instanceof TabInputWebview && input.viewType.endsWith(viewType) && label === title,
    );
  if (!tab || isAwake()) return;
  for (let left = groups.length; left > 0 && !tab.group.isActive; left--)
    await commands.executeCommand('workbench.action.focusNextGroup');
  await commands.executeCommand('workbench.action.openEditorAtIndex', tab.group.tabs.indexOf(tab));
  const deadline = Date.now() + PATIENCE_MS;
  while (!isAwake() && Date.now() < deadline) await sleep(25);
}

import { t } from '@vscode/l10n';
import { type QuickPickItem, window } from 'vscode';
import type { Dialogs } from '../../app/actions/action';
import { labelText, toastText } from '../text';
import { confirm } from './prompts';

export const dialogs: Dialogs = {
  confirm,
  write: (title, prompt, suggestions = []) =>
    suggestions.length > 0
      ? pickOrWrite(title, prompt, suggestions)
      : window.showInputBox({ title: labelText(title), prompt: toastText(prompt), ignoreFocusOut: true }),
};

/** What the person types is offered as an answer of its own, below the suggestions that match it. */
function pickOrWrite(title: string, prompt: string, suggestions: string[]): Promise<string | undefined> {
  const pick = window.createQuickPick<QuickPickItem & { text: string }>();
  const items = suggestions.map((text) => ({ label: labelText(text), text }));
  // A title wraps, and so shows the whole of a long question.
  pick.title = labelText(`${title}: ${prompt}`, 900);
  Object.assign(pick, { items, placeholder: t('Pick an answer, or type your own'), ignoreFocusOut: true });
  pick.onDidChangeValue((text) => {
    const isOwn = text.trim() && !suggestions.includes(text);
    pick.items = isOwn
      ? [...items, { label: labelText(text), description: t('your own answer'), text, alwaysShow: true }]
      : items;
  });
  pick.show();
  return new Promise<string | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(pick.selectedItems[0]?.text));
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => pick.dispose());
}

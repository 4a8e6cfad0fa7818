import { t } from '@vscode/l10n';
import { type QuickPickItem, window } from 'vscode';
import type { Card } from '../../core/board/card';
import { openQuestion } from '../../core/board/replies';
import { refuse } from '../../core/refusal';
import { labelText, toastText } from '../text';
import { nameOf } from './prompts';

/** One of the agent's options, or the person's own words. Undefined if they give neither. */
export async function askAnswer(card: Card): Promise<string | undefined> {
  const { text, options } = openQuestion(card) ?? refuse({ kind: 'no-question', id: card.id });
  const title = labelText(t('{0} asks', nameOf(card)));
  if (options.length > 0) {
    const items: (QuickPickItem & { option?: string })[] = [
      ...options.map((option) => ({ label: labelText(option), option })),
      { label: `$(edit) ${t('Another Answer…')}`, alwaysShow: true },
    ];
    // A title wraps, and so shows the whole of a long question.
    const picked = await window.showQuickPick(items, {
      title: labelText(text, 900),
      placeHolder: title,
      ignoreFocusOut: true,
    });
    if (!picked || picked.option) return picked?.option;
  }
  return (await window.showInputBox({ title, prompt: toastText(text), ignoreFocusOut: true }))?.trim();
}

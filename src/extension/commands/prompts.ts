import { ProgressLocation, window } from 'vscode';
import { inert } from '../../app/wording/terminal';
import type { Card } from '../../core/board/card';
import { oneLine, toastText } from '../text';

/** A modal question. Resolves with the button that was pressed. */
export const confirm = (
  question: string,
  detail: string,
  ...buttons: string[]
): Thenable<string | undefined> =>
  window.showWarningMessage(toastText(question), { modal: true, detail: inert(detail) }, ...buttons);

/** Says why nothing happened, or what the person cannot know. Never that their own edit worked. */
export const mention = (message: string): void => void window.showInformationMessage(toastText(message));

/** Shows in the status bar and on the sidebar that `work` is under way. */
export function withProgress<T>(title: string, work: () => Promise<T>): Thenable<T> {
  return window.withProgress({ location: { viewId: 'junro.cards' } }, () =>
    window.withProgress({ location: ProgressLocation.Window, title }, work),
  );
}

export const nameOf = ({ id, title }: Card): string => `${id} ${oneLine(title, 60)}`;

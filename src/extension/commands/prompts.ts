import { ProgressLocation, window } from 'vscode';
import { inert } from '../../app/wording/terminal';
import { toastText } from '../text';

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

/** For work that can take minutes. Once it is cancelled, whatever it gives or throws is dropped. */
export function cancellably<T>(
  title: string,
  work: (signal: AbortSignal) => Promise<T>,
): Thenable<T | undefined> {
  const options = { location: ProgressLocation.Notification, title, cancellable: true };
  return window.withProgress(options, async (_, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    const result = await work(controller.signal).catch((error: unknown) => {
      if (!token.isCancellationRequested) throw error;
      return undefined;
    });
    return token.isCancellationRequested ? undefined : result;
  });
}

export { nameOf } from '../../app/wording/board';

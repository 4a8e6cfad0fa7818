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

export interface Underway {
  /** Shows what the work is doing now. */
  report: (message: string) => void;
  cancel: () => void;
}

/** For work that can take minutes. Once it is cancelled, whatever it gives or throws is dropped. */
export function cancellably<T>(
  title: string,
  work: (signal: AbortSignal, underway: Underway) => Promise<T>,
): Thenable<T | undefined> {
  const options = { location: ProgressLocation.Notification, title, cancellable: true };
  return window.withProgress(options, async (progress, token) => {
    const controller = new AbortController();
    const { signal } = controller;
    const cancel = (): void => controller.abort();
    const report = (message: string): void => progress.report({ message: toastText(message) });
    token.onCancellationRequested(cancel);
    const result = await work(signal, { report, cancel }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      return undefined;
    });
    return signal.aborted ? undefined : result;
  });
}

export { nameOf } from '../../app/wording/board';

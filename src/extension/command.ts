import { t } from '@vscode/l10n';
import { commands, Disposable, Uri, window } from 'vscode';
import { wordError } from '../app/wording/refusal';
import { type Refusal, refusalOf } from '../core/refusal';
import { log, logError } from './log';
import { toastText } from './text';

/** Arguments come from menus, key bindings and other extensions: a handler takes `unknown` and checks them. */
export type CommandTable = Record<string, (...args: never[]) => unknown>;

/** Whatever a command throws is shown by `showError`, and its caller gets `undefined`. */
export function registerCommands(table: CommandTable): Disposable {
  return Disposable.from(
    ...Object.entries(table).map(([id, handler]) =>
      commands.registerCommand(id, async (...args: never[]) => {
        try {
          return await handler(...args);
        } catch (error) {
          showError(error);
          return undefined;
        }
      }),
    ),
  );
}

/** A toast with no button is cut to one line, which would hide the cause in a longer message. */
const SHORT_MESSAGE = 80;

/** A refusal is a warning with its remedy on a button. Anything else is a fault, with its trace in the log. */
export function showError(error: unknown): void {
  const refusal = refusalOf(error);
  const message = wordError(error);
  if (refusal) log.warn(message);
  else logError(error);
  const remedy = refusal && remedyFor(refusal);
  const showLog: Remedy = { title: t('Show Log'), command: 'junro.showLog' };
  const buttons = remedy ? [remedy] : refusal && message.length <= SHORT_MESSAGE ? [] : [showLog];
  const shown = refusal
    ? window.showWarningMessage(toastText(message), ...buttons)
    : window.showErrorMessage(toastText(message), ...buttons);
  void shown.then((chosen) => chosen && commands.executeCommand(chosen.command, ...(chosen.arguments ?? [])));
}

interface Remedy {
  title: string;
  command: string;
  arguments?: unknown[];
}

function remedyFor(refusal: Refusal): Remedy | undefined {
  switch (refusal.kind) {
    case 'invalid-config':
    case 'invalid-workflow':
      return {
        title: t('Open File'),
        command: 'vscode.open',
        arguments: [Uri.file(refusal.file.replace(/:\d+$/, ''))],
      };
    case 'store-missing':
    case 'store-corrupt':
      return { title: t('Restore from Backup'), command: 'junro.restoreBackup' };
    case 'agent-missing':
    case 'agent-signed-out':
    case 'agent-too-old':
    case 'git-missing':
      return { title: t('Check Setup'), command: 'junro.checkSetup' };
    case 'unknown-agent':
      return {
        title: t('Open Settings'),
        command: 'workbench.action.openSettings',
        arguments: ['junro.agent'],
      };
    case 'no-commit':
    case 'no-branch':
    case 'other-branch':
    case 'checkout-in-the-way':
      return { title: t('Open Source Control'), command: 'workbench.view.scm' };
    default:
      return undefined;
  }
}

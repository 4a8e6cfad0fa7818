import { t } from '@vscode/l10n';
import { Disposable, window } from 'vscode';
import { hasOpenPull, syncIfDue } from '../app/sync/now-and-then';
import { wordSynced } from '../app/sync/outcome';
import { sync, type Synced } from '../app/sync/sync';
import { wordError } from '../app/wording/refusal';
import { projectFrom } from './card-ref';
import { registerCommands } from './command';
import { cancellably } from './commands/prompts';
import type { LiveProject } from './live-project';
import { log } from './log';
import { syncMinutes } from './settings';
import { toastText } from './text';
import type { Workspace } from './workspace';

const MINUTE_MS = 60_000;
/** How often a window looks whether a sync is due. */
const LOOK_MS = 15_000;

/** The command, and a sync now and then that speaks only to the log. New cards announce themselves. */
export function registerSync(workspace: Workspace): Disposable {
  const closing = new AbortController();
  const timer = setInterval(() => {
    for (const live of workspace.projects) void syncQuietly(live, closing.signal);
  }, LOOK_MS);
  return Disposable.from(
    new Disposable(() => {
      clearInterval(timer);
      closing.abort();
    }),
    registerCommands({
      async 'junro.sync'(ref: unknown) {
        const live = await projectFrom(workspace, ref);
        const synced = live && (await cancellably(t('Syncing…'), (signal) => sync(live.project, { signal })));
        if (synced) void report(synced);
      },
    }),
  );
}

/** Without a button, the editor would show only the first line. */
async function report(synced: Synced): Promise<void> {
  const text = wordSynced(synced).join(' ');
  log.info(text);
  const show = (synced.failure ?? synced.apart) ? window.showWarningMessage : window.showInformationMessage;
  if (await show(toastText(text), t('Show Log'))) log.show();
}

async function syncQuietly({ project, board }: LiveProject, signal: AbortSignal): Promise<void> {
  const minutes = hasOpenPull(board) && syncMinutes(project.root);
  if (!minutes) return;
  try {
    const news = await syncIfDue(project, minutes * MINUTE_MS, signal);
    if (news) log.info(wordSynced(news).join(' '));
  } catch (error) {
    if (!signal.aborted) log.warn(wordError(error));
  }
}

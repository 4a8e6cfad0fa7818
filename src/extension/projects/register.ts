import { Disposable } from 'vscode';
import { Inbox } from '../../app/projects/inbox';
import { rememberProject } from '../../app/projects/known-projects';
import { registerCommands } from '../command';
import type { LiveProject } from '../live-project';
import type { Workspace } from '../workspace';
import { inboxCommands } from './inbox-commands';
import { showInbox } from './inbox-view';
import { showWhatsNext } from './whats-next';

export function registerProjects(workspace: Workspace): Disposable {
  const inbox = new Inbox(workspace.programs.folder);
  const remembered = new WeakSet<LiveProject>();
  return Disposable.from(
    showInbox(inbox, workspace.programs),
    workspace.onDidChange(() => {
      for (const live of workspace.projects) {
        if (live.board.cards.length === 0 || remembered.has(live)) continue;
        remembered.add(live);
        void rememberProject(live.project);
      }
    }),
    registerCommands({
      ...inboxCommands(workspace, inbox),
      'junro.whatsNext': () => showWhatsNext(workspace),
    }),
  );
}

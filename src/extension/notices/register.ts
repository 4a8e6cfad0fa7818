import { Disposable, type ExtensionContext } from 'vscode';
import { Announcer } from '../../app/attention/announcer';
import { logError } from '../log';
import { PerProject } from '../per-project';
import type { Workspace } from '../workspace';
import { Presence, windowId } from './presence';
import { showNotice } from './toast';

export function registerNotices(workspace: Workspace, context: ExtensionContext): Disposable {
  const presence = new Presence(windowId(context));
  const announcers = new PerProject(
    workspace,
    (live) =>
      new Announcer(
        live,
        presence,
        (notice) => showNotice(live, notice, workspace.projects.length > 1),
        logError,
      ),
  );
  return Disposable.from(
    presence,
    announcers,
    presence.onDidReturn(() => announcers.parts.forEach((announcer) => announcer.personReturned())),
  );
}

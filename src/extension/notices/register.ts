import { Disposable, type ExtensionContext } from 'vscode';
import { registerCommands } from '../command';
import { PerProject } from '../per-project';
import type { Workspace } from '../workspace';
import { Announcer } from './announcer';
import { showDigest } from './digest';
import { Presence, windowId } from './presence';
import { showNotice } from './toast';

export function registerNotices(workspace: Workspace, context: ExtensionContext): Disposable {
  const presence = new Presence();
  return Disposable.from(
    presence,
    new PerProject(
      workspace,
      (live) =>
        new Announcer(live, windowId(context), presence, (notice) =>
          showNotice(live, notice, workspace.projects.length > 1),
        ),
    ),
    registerCommands({ 'junro.showDigest': (ref: unknown) => showDigest(workspace, ref) }),
  );
}

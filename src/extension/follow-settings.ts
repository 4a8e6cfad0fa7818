import { type ConfigurationChangeEvent, type Disposable, Uri, workspace as editorWorkspace } from 'vscode';
import { adjustAutopilot } from '../app/runs/send';
import { showError } from './command';
import type { LiveProject } from './live-project';
import { budget, choices } from './settings';
import type { Workspace } from './workspace';

/** Autopilot runs with no editor open, on a stored copy of the settings. This keeps that copy current. */
export function registerSettingsFollower(workspace: Workspace): Disposable {
  return editorWorkspace.onDidChangeConfiguration((change) => {
    if (!change.affectsConfiguration('junro')) return;
    for (const live of workspace.projects) if (!live.trouble) follow(live, change).catch(showError);
  });
}

/** Only what was changed: the rest may have come from the flags of `junro run --auto`. */
function follow({ project }: LiveProject, change: ConfigurationChangeEvent): Promise<void> {
  const { root } = project;
  const changed = <T extends object>(section: string, values: T): Partial<T> =>
    Object.fromEntries(
      Object.entries(values).filter(([key]) =>
        change.affectsConfiguration(`${section}.${key}`, Uri.file(root)),
      ),
    ) as Partial<T>;
  const { parallel, ...now } = choices(root);
  const own = changed('junro', now);
  // `junro.parallel` is for this machine, and an engine brings its own number.
  const slots = 'engine' in own ? { parallel } : now.engine ? {} : changed('junro', { parallel });
  return adjustAutopilot(project, { ...own, ...slots }, changed('junro.autopilot', budget(root)));
}

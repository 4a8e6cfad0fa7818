import { basename } from 'node:path';
import { t } from '@vscode/l10n';
import { prefixFor } from '../core/board/board';
import { type Refusal, refuse } from '../core/refusal';
import { adoptShellPath } from '../process/shell-path';
import { locate } from '../store/locate';
import { Store } from '../store/store';

export interface Project {
  /** The person's checkout, or the plain folder. */
  root: string;
  /** The folder within it that was opened, with forward slashes. Absent for the root itself. */
  folder?: string;
  name: string;
  git: boolean;
  store: Store;
  /** The folder of the built `runner.js` and `cli.js`. Runs outlive this process, so it must stay in place. */
  programs: string;
  /** Why this process must start no run, though another may. */
  cannotStart?: Refusal;
}

/** Reads only: a folder in which Junro was never used stays untouched. */
export async function openProject(folder: string, programs: string): Promise<Project> {
  await adoptShellPath();
  const location = await locate(folder).catch(({ code, message }: NodeJS.ErrnoException) =>
    refuse({
      kind: 'unreadable-file',
      file: folder,
      detail: code === 'ENOENT' ? t('there is no such folder') : message,
    }),
  );
  const name = basename(location.root);
  return {
    root: location.root,
    folder: location.opened,
    name,
    git: location.git,
    store: new Store(location.folder, prefixFor(name)),
    programs,
  };
}

import { createHash } from 'node:crypto';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { t } from '@vscode/l10n';
import { refuse } from '../../core/refusal';
import { liveRuns } from '../../core/run/lifecycle';
import { setWorktreesFolder, usualFolder, whyUnwritable, worktreesFolder } from '../../git/worktrees-folder';
import { removeCheckFolders } from '../checking/check-folder';
import { configFile, loadConfig } from '../config/config';
import type { Project } from '../project';
import { homeFolder } from '../projects/home';

/**
 * Settles where worktrees go: where the configuration says, or else beside the checkout, or else in Junro's home
 * folder. The place never changes under a running card. A card's kept worktree follows when it next runs.
 */
export async function placeWorktrees(project: Project): Promise<void> {
  const { root, store } = project;
  // Check Setup reports a damaged board or configuration by itself.
  if ((await store.read().then(liveRuns, () => [])).some(({ run }) => run.edits)) return;
  const config = await loadConfig(root).catch(() => undefined);
  if (!config) return;
  const present = worktreesFolder(root);
  const folder = await firstWritable(await choices(root, present, config.worktreesFolder));
  if (folder !== present) await removeCheckFolders(project, true);
  await setWorktreesFolder(root, folder);
}

async function choices(root: string, present: string, named: string | undefined): Promise<string[]> {
  if (!named) {
    const atHome = await folderIn(join(homeFolder(), 'worktrees'), root);
    return present === atHome ? [atHome, usualFolder(root)] : [usualFolder(root), atHome];
  }
  const folder = await folderIn(resolve(root, named.replace(/^~(?=$|[\\/])/, homedir)), root);
  // From there, a check would find the checkout's dependencies and settings in the folders above it.
  if (folder.startsWith(root + sep)) {
    const detail = t('worktreesFolder must be outside the repository');
    refuse({ kind: 'invalid-config', file: configFile(root), detail });
  }
  return [folder];
}

/** Several projects may share a place, and have one name. */
async function folderIn(place: string, root: string): Promise<string> {
  const mark = createHash('sha256').update(root).digest('hex').slice(0, 6);
  return usualFolder(join(await realPlace(place), `${basename(root)}-${mark}`));
}

/** The path as git will spell it, though its end may not exist yet. */
const realPlace = (path: string): Promise<string> =>
  realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await realPlace(dirname(path)), basename(path)),
  );

async function firstWritable(folders: string[]): Promise<string> {
  const reasons = [];
  for (const folder of folders) {
    const reason = await whyUnwritable(folder);
    if (!reason) return folder;
    reasons.push(reason);
  }
  const advice = t('Name a writable folder as "worktreesFolder" in .junro/config.json.');
  return refuse({
    kind: 'no-worktree',
    folder: join(folders[0] ?? '', '*'),
    detail: [...reasons, advice].join('\n'),
  });
}

import { join } from 'node:path';
import { gitList, tryGit } from './git';
import { exists } from './worktrees';

/** The submodules that are checked out in a folder. */
export async function submodulesIn(folder: string): Promise<{ name: string; path: string }[]> {
  if (!(await exists(join(folder, '.gitmodules')))) return [];
  const listing = ['config', '--file=.gitmodules', '-z', '--get-regexp', '^submodule\\..*\\.path$'];
  const found = [];
  for (const entry of await gitList(folder, listing).catch(() => [])) {
    const [key = '', path = ''] = entry.split('\n');
    if (await exists(join(folder, path, '.git')))
      found.push({ name: key.slice('submodule.'.length, -'.path'.length), path });
  }
  return found;
}

/**
 * Checks out the submodules that the person has, from their own copies, so that no network is needed. One whose
 * commit they lack stays as it is, for the project's set-up to fetch. Only `force` drops changes inside one.
 */
export async function fillSubmodules(source: string, folder: string, force = false): Promise<void> {
  for (const { name, path } of await submodulesIn(source)) {
    const local = [
      'protocol.file.allow=always',
      `submodule.${name}.url=${join(source, path)}`,
      `submodule.${name}.active=true`,
    ];
    const update = ['submodule', 'update', '--checkout', ...(force ? ['--force'] : []), '--', path];
    const { code } = await tryGit(folder, [...local.flatMap((setting) => ['-c', setting]), ...update]);
    if (code === 0) await fillSubmodules(join(source, path), join(folder, path), force);
  }
}

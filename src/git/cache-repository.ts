import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { git, tryGit } from './git';
import { exists } from './worktrees';

// The repository in which an engine keeps the commits that it was sent. A ref for each says that its history is whole.

const HELD = 'refs/junro/held/';
const NAMED = 100;
const MOST_HELD = 400;

/** It is safe to do again after a kill. The identity is for drafts and an agent's own commits, which never land. */
export async function initCache(root: string, commit: string, shallow: string[]): Promise<void> {
  await mkdir(root, { recursive: true });
  const format = commit.length === 64 ? 'sha256' : 'sha1';
  await git(root, ['init', '--quiet', '--template=', `--object-format=${format}`]);
  const settings = {
    'user.name': 'Junro',
    'user.email': 'junro@localhost',
    'commit.gpgSign': 'false',
    'gc.auto': '0',
  };
  for (const setting of Object.entries(settings)) await git(root, ['config', ...setting]);
  if (shallow.length > 0) await writeFile(join(root, '.git', 'shallow'), `${shallow.join('\n')}\n`);
}

async function allHeld(root: string): Promise<string[]> {
  // Without its own HEAD, git would go looking for a repository further up.
  if (!(await exists(join(root, '.git', 'HEAD')))) return [];
  const listing = ['for-each-ref', '--sort=-committerdate', '--format=%(objectname)', HELD];
  return (await git(root, listing)).split('\n').filter(Boolean);
}

/** `wanted` if it is held, and otherwise the newest commits. With `mayPrune`, surplus ones are first dropped. */
export async function heldCommits(root: string, wanted: string, mayPrune = false): Promise<string[]> {
  const held = await allHeld(root);
  if (held.includes(wanted)) return [wanted];
  if (mayPrune && held.length > MOST_HELD) {
    const input = held.slice(NAMED).reduce((lines, commit) => `${lines}delete ${HELD}${commit}\n`, '');
    await git(root, ['update-ref', '--stdin'], { input });
    await tryGit(root, ['gc', '--quiet', '--prune=1.day.ago']);
  }
  return held.slice(0, NAMED);
}

export async function holdCommit(root: string, commit: string): Promise<void> {
  await git(root, ['update-ref', HELD + commit, commit]);
}

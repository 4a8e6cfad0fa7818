import { join, resolve } from 'node:path';
import { FROM_STDIN, git, gitList, pathspecs, tryGit } from './git';
import { exists } from './worktrees';

const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'];

export interface Hooks {
  /** In the person's checkout. One such as `.husky/_` is ignored, and so is missing from every other. */
  folder: string;
  judgesMessage: boolean;
}

/** Undefined when no hook runs on a commit. */
export async function commitHooks(root: string): Promise<Hooks | undefined> {
  const folder = resolve(root, await git(root, ['rev-parse', '--git-path', 'hooks'], { hooks: true }));
  const present = await Promise.all(COMMIT_HOOKS.map((name) => exists(join(folder, name))));
  return present.includes(true)
    ? { folder, judgesMessage: !!present[COMMIT_HOOKS.indexOf('commit-msg')] }
    : undefined;
}

/**
 * Makes the commit that `folder` has checked out again, through the hooks, with the first of `messages` that they
 * take. Otherwise returns what they said to the first.
 */
export async function commitThroughHooks(
  folder: string,
  hooks: Hooks,
  messages: string[],
): Promise<{ commit: string } | { complaint: string }> {
  await git(folder, ['reset', '--quiet', '--soft', 'HEAD^']);
  let complaint = '';
  for (const input of hooks.judgesMessage ? messages : messages.slice(0, 1)) {
    const commit = ['commit', '--quiet', '--allow-empty', '--cleanup=whitespace', '--file=-'];
    let result = await tryGit(folder, commit, { input, hooks });
    if (result.code !== 0 && (await stageRewrites(folder)))
      result = await tryGit(folder, commit, { input, hooks });
    if (result.code === 0) return { commit: await git(folder, ['rev-parse', 'HEAD']) };
    complaint ||= result.stdout + result.stderr;
  }
  return { complaint };
}

/** A formatter's hook may mend the commit's files and then fail, for its user to stage them and commit again. */
async function stageRewrites(folder: string): Promise<boolean> {
  const staged = new Set(await gitList(folder, ['diff-index', '--cached', '--name-only', '-z', 'HEAD']));
  const changed = await gitList(folder, ['diff', '--name-only', '--no-renames', '-z']);
  const rewritten = changed.filter((path) => staged.has(path));
  if (rewritten.length > 0) await git(folder, ['add', '--update', ...FROM_STDIN], pathspecs(rewritten));
  return rewritten.length > 0;
}

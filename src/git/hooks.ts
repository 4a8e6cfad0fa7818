import { join, resolve } from 'node:path';
import { git, tryGit } from './git';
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
    const { code, stdout, stderr } = await tryGit(folder, commit, { input, hooks });
    if (code === 0) return { commit: await git(folder, ['rev-parse', 'HEAD']) };
    complaint ||= stdout + stderr;
  }
  return { complaint };
}

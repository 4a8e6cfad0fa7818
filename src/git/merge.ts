import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { git, gitList, refuseFor, tryGit } from './git';
import { inScratch } from './worktrees';

// Merges are made among git's objects, so none can be left half done in anyone's folder.

export interface Merged {
  /** With conflict markers in the files that git can mark. */
  tree: string;
  conflicts: string[];
}

/** Git's own merge of two commits. */
export async function mergeCommits(root: string, ours: string, theirs: string): Promise<Merged> {
  const result = await tryGit(root, [
    'merge-tree',
    '--write-tree',
    '--name-only',
    '--no-messages',
    '-z',
    ours,
    theirs,
  ]);
  const [tree = '', ...conflicts] = result.stdout.split('\0').filter(Boolean);
  if (result.code <= 1 && /^[\da-f]{40,}$/.test(tree)) return { tree, conflicts };
  // Before 2.38, git can merge only in a folder.
  if (!/usage: git merge-tree|--write-tree/.test(result.stderr)) refuseFor('git merge-tree', result);
  return inScratch(root, ours, async (folder) => {
    const merge = await tryGit(folder, ['merge', '--no-commit', '--no-ff', theirs]);
    const unmerged = await gitList(folder, ['diff', '--name-only', '--diff-filter=U', '-z']);
    if (merge.code !== 0 && unmerged.length === 0) refuseFor('git merge', merge);
    await git(folder, ['add', '--all']);
    return { tree: await git(folder, ['write-tree']), conflicts: unmerged };
  });
}

/** Makes in `onto` the change that leads from the commit `from` to `to`. Those two may be trees. */
export async function applyChange(root: string, from: string, to: string, onto: string): Promise<Merged> {
  const [ours, theirs] = await Promise.all([draftCommit(root, to, from), draftCommit(root, onto, from)]);
  return mergeCommits(root, ours, theirs);
}

/** Whether `onto` has that change already. */
export async function changesNothing(root: string, from: string, to: string, onto: string): Promise<boolean> {
  const { tree, conflicts } = await applyChange(root, from, to, onto);
  return conflicts.length === 0 && tree === (await treeOf(root, onto));
}

export const DRAFT_MESSAGE = 'junro';

/** A commit for Junro's own use, which is never signed and never lands. */
export const draftCommit = (
  root: string,
  tree: string,
  parent: string,
  message = DRAFT_MESSAGE,
): Promise<string> =>
  git(root, ['commit-tree', '--no-gpg-sign', '-p', parent, `${tree}^{tree}`], { input: message });

export const signsCommits = async (root: string): Promise<boolean> =>
  (await tryGit(root, ['config', '--type=bool', 'commit.gpgSign'])).stdout.trim() === 'true';

/** A commit for the person's history, signed if theirs are. It runs no hook. */
export async function newCommit(
  root: string,
  tree: string,
  parents: string[],
  message: string,
  env?: Record<string, string>,
): Promise<string> {
  const flags = [
    ...((await signsCommits(root)) ? ['-S'] : []),
    ...parents.flatMap((parent) => ['-p', parent]),
  ];
  return git(root, ['commit-tree', ...flags, tree], { input: `${message.trimEnd()}\n`, env });
}

export type Carried = { commit: string; empty: boolean } | { conflicts: string[] };

/** The same commit on another parent, as a rebase would make it. */
export async function carry(root: string, commit: string, onto: string): Promise<Carried> {
  const about = await git(root, ['log', '-1', '--format=%P%x00%an%x00%ae%x00%aI%x00%B', commit]);
  const [parent = '', name = '', email = '', date = '', message = ''] = about.split('\0');
  if (parent === onto) return { commit, empty: false };
  const [{ tree, conflicts }, before] = await Promise.all([
    applyChange(root, parent, commit, onto),
    treeOf(root, onto),
  ]);
  if (conflicts.length > 0) return { conflicts };
  const author = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date };
  return { commit: await newCommit(root, tree, [onto], message, author), empty: tree === before };
}

export const treeOf = (root: string, commit: string): Promise<string> =>
  git(root, ['rev-parse', `${commit}^{tree}`]);

/** A draft commit on `base` that has these files as `commit` has them. */
export async function commitWithOnly(
  root: string,
  base: string,
  commit: string,
  paths: string[],
): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'junro-index-'));
  try {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    const wanted = new Set(paths);
    const entries = await gitList(root, ['ls-tree', '-r', '-z', commit]);
    const input = entries
      .flatMap((entry) => (wanted.has(entry.slice(entry.indexOf('\t') + 1)) ? `${entry}\0` : []))
      .join('');
    await git(root, ['read-tree', base], { env });
    await git(root, ['update-index', '--add', '--replace', '-z', '--index-info'], { env, input });
    return await draftCommit(root, await git(root, ['write-tree'], { env }), base);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathsBetween } from './diff';
import { FROM_STDIN, git, gitList, pathspecs, tryGit } from './git';
import { keepFile } from './kept';
import { exists, type Worktree } from './worktrees';

export interface Rules {
  base: string;
  isPrivate: (path: string) => boolean;
  /** Where the `.git` folder of a scaffold goes. */
  keptFolder: string;
}

const feed = (paths: string[]): { input: string } => ({ input: paths.map((path) => `${path}\0`).join('') });

/** Stages every change to a worktree's files that is not private, and returns the tree. */
export async function snapshot(worktree: Worktree, rules: Rules): Promise<string> {
  const listing = await gitList(worktree, [
    'ls-files',
    '-v',
    '--cached',
    '--others',
    '--exclude-standard',
    '-z',
  ]);
  const unusual = listing.filter((entry) => !entry.startsWith('H'));
  const tagged = (tags: RegExp): string[] =>
    unusual.flatMap((entry) => (tags.test(entry) ? entry.slice(2) : []));
  const untracked = tagged(/^\?/).filter((path) => !rules.isPrivate(path));
  if (await dissolveScaffolds(worktree, untracked, rules.keptFolder)) return snapshot(worktree, rules);

  // Git passes over files that are marked as unchanged, and over those outside a sparse checkout.
  const assumed = tagged(/^[a-z]/);
  const skipped = tagged(/^s/i);
  const present = await Promise.all(skipped.map((path) => exists(join(worktree.folder, path))));
  const revealed = skipped.filter((_, index) => present[index]);
  const update = (flag: string, paths: string[]): Promise<unknown> =>
    paths.length > 0
      ? git(worktree, ['update-index', ...flag.split(' '), '-z', '--stdin'], feed(paths))
      : Promise.resolve();
  await update('--no-assume-unchanged', assumed);
  await update('--no-skip-worktree', revealed);
  await unstageIgnored(worktree, rules.base, untracked);
  await git(worktree, ['-c', 'core.sparseCheckout=false', 'add', '--update']);
  await update(
    '--add --replace',
    untracked.map((path) => path.replace(/\/$/, '')),
  );

  const tree = await git(worktree, ['write-tree']);
  const forced = (await pathsBetween(worktree, rules.base, tree)).filter(rules.isPrivate);
  if (forced.length === 0) return tree;
  await git(worktree, ['reset', '--quiet', ...FROM_STDIN, rules.base], pathspecs(forced));
  return git(worktree, ['write-tree']);
}

/** A snapshot that whoever works in the folder cannot notice. It has a copy of the index, and passes over repositories within. */
export async function peek({ folder, gitDir }: Worktree, rules: Rules): Promise<string> {
  const copy = join(gitDir, 'junro-peek');
  await rm(copy, { recursive: true, force: true });
  for (const name of ['HEAD', 'index'])
    await cp(join(gitDir, name), join(copy, name), { preserveTimestamps: true });
  await writeFile(join(copy, 'commondir'), '../../..');
  const isPrivate = (path: string): boolean => path.endsWith('/') || rules.isPrivate(path);
  return snapshot({ folder, gitDir: copy }, { ...rules, isPrivate });
}

/**
 * Git goes on tracking a file once it is staged. One that only an earlier snapshot staged is let go when the author has
 * git ignore it, while one that they added by force stays. `adding` is what this snapshot is about to stage.
 */
async function unstageIgnored(worktree: Worktree, base: string, adding: string[]): Promise<void> {
  const record = join(worktree.gitDir, 'junro-staged');
  const staged = new Set((await readFile(record, 'utf8').catch(() => '')).split('\0').filter(Boolean));
  const listing = ['ls-files', '--cached', '--ignored', '--exclude-standard', '-z'];
  const ignored =
    staged.size > 0 ? (await gitList(worktree, listing)).filter((path) => staged.has(path)) : [];
  if (ignored.length > 0) {
    const added = new Set(
      await gitList(worktree, ['diff-index', '--cached', '--diff-filter=A', '--name-only', '-z', base]),
    );
    await git(
      worktree,
      ['update-index', '--force-remove', '-z', '--stdin'],
      feed(ignored.filter((path) => added.has(path))),
    );
  }
  for (const path of ignored) staged.delete(path);
  if (ignored.length + adding.length > 0) await writeFile(record, feed([...staged, ...adding]).input);
}

/**
 * Of a repository inside this one, git would commit a pointer and none of the files. One that was started here, as a
 * scaffold does, has its history moved out of the way. A clone is someone else's code, and stays as it is.
 */
async function dissolveScaffolds(
  { folder }: Worktree,
  untracked: string[],
  keptFolder: string,
): Promise<boolean> {
  let dissolved = false;
  for (const path of untracked.filter((each) => each.endsWith('/'))) {
    const remotes = await tryGit(join(folder, path), ['remote']);
    if (remotes.stdout.trim()) continue;
    await keepFile(folder, `${path}.git`, keptFolder);
    dissolved = true;
  }
  return dissolved;
}

/** Repositories within this one that differ from the base. Their files are in no commit of ours. */
export async function nestedRepositories(
  worktree: Worktree,
  base: string,
): Promise<{ path: string; added: boolean }[]> {
  const raw = await gitList(worktree, ['diff-index', '--ignore-submodules=none', '-z', base]);
  return raw.flatMap((field, index) =>
    index % 2 === 0 && /^:\d+ 160000 /.test(field)
      ? { path: raw[index + 1] ?? '', added: field.endsWith('A') }
      : [],
  );
}

import { lstat, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { refuse } from '../core/refusal';
import { uncommittedFiles } from './checkout';
import { changesBetween, pathsBetween } from './diff';
import { git, resolve, tryGit } from './git';
import { undoHalfCheckout } from './half-checkout';

// The only code that changes the person's checkout.

/** Written before git starts to change files, so that a step which is cut short can be told from the person's edits. */
const NOTE = 'junro-applying';

export async function fastForward(root: string, from: string, to: string): Promise<void> {
  const gitDir = await git(root, ['rev-parse', '--absolute-git-dir']);
  // Where something is in the way, git refuses before it writes anything.
  if (!(await isInTheWay(root, from, to))) await writeFile(join(gitDir, NOTE), `${from} ${to}`);
  // Without these flags, git can leave conflict markers and exit 0, or overwrite ignored files.
  const flags = ['--ff-only', '--no-autostash', '--no-overwrite-ignore', '--no-squash'];
  const { code, stderr, killed } = await tryGit(root, ['merge', ...flags, to], { hooks: true });
  if (code === 0) return rm(join(gitDir, NOTE), { force: true });
  await undoBrokenApply(root, killed);
  // A hook may have failed after the branch had moved.
  if ((await git(root, ['rev-parse', 'HEAD'])) === to) return;
  // Git's own advice is to stash, which is not Junro's.
  const detail = stderr.replace(/^(Please |Aborting|hint: ).*\n?/gm, '').trim();
  refuse(
    killed || /unable to write|No space left/i.test(detail)
      ? { kind: 'apply-cut-short', detail }
      : { kind: 'checkout-in-the-way', detail },
  );
}

async function isInTheWay(root: string, from: string, to: string): Promise<boolean> {
  const [changes, uncommitted] = await Promise.all([changesBetween(root, from, to), uncommittedFiles(root)]);
  const dirty = new Set(uncommitted.map(({ path }) => path));
  for (const { path, status } of changes) {
    const found = status === 'added' && (await lstat(join(root, path)).catch(() => undefined));
    if (dirty.has(path) || (found && !found.isDirectory())) return true;
  }
  return false;
}

/** Puts back the files of an Apply that was cut short. `killed` says that its git cannot have removed its own lock. */
export async function undoBrokenApply(root: string, killed = true): Promise<void> {
  const gitDir = await git(root, ['rev-parse', '--absolute-git-dir']);
  const [from, to] = (await readFile(join(gitDir, NOTE), 'utf8').catch(() => '')).split(' ');
  if (from && to && (await resolve(root, `${to}^{commit}`))) {
    const head = await git(root, ['rev-parse', 'HEAD']);
    if (killed && head === from) await rm(join(gitDir, 'index.lock'), { force: true });
    // What has been committed since, by that Apply or by the person, is not half done.
    const committed = await pathsBetween(root, from, head);
    await undoHalfCheckout(root, from, to, committed).catch(() => refuse({ kind: 'apply-left-half' }));
  }
  await rm(join(gitDir, NOTE), { force: true });
}

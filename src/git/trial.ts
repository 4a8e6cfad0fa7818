import { join } from 'node:path';
import { refuse } from '../core/refusal';
import { capture } from '../process/spawn';
import { git, gitList, tryGit } from './git';
import { signsCommits } from './merge';
import { exists, inScratch } from './worktrees';

/** One tracked file for each filter that the repository both configures and uses, such as that of Git LFS. */
export async function filteredFiles(root: string): Promise<string[]> {
  const { stdout } = await tryGit(root, [
    'config',
    '--name-only',
    '--get-regexp',
    '^filter\\..*\\.required$',
  ]);
  const names = [...new Set(stdout.match(/(?<=^filter\.)[\w.-]+(?=\.required$)/gm))];
  const used = await Promise.all(
    names.map((name) => gitList(root, ['ls-files', '-z', `:(attr:filter=${name})`])),
  );
  if (used.flat().length === 0) return [];
  // One that is only staged is in no worktree.
  const committed = new Set(await gitList(root, ['ls-tree', '-r', '--name-only', '-z', 'HEAD']));
  return used.flatMap((files) => files.find((file) => committed.has(file)) ?? []);
}

/** Whether the person trusts repositories one by one, which does not extend to their worktrees. */
export async function trustsByPath(root: string): Promise<boolean> {
  const trusted = (await tryGit(root, ['config', '--get-all', 'safe.directory'])).stdout
    .split('\n')
    .filter(Boolean);
  return trusted.length > 0 && !trusted.includes('*');
}

/** Makes an empty worktree and checks these files out in it, which shows what would go wrong in a card's. */
export function tryWorktree(root: string, files: string[]): Promise<void> {
  return inScratch(
    root,
    'HEAD',
    async (folder) => {
      const attempt = async (where: string, args: string[]): Promise<void> => {
        const { code, stderr } = await tryGit(where, args);
        if (code !== 0) refuse({ kind: 'no-worktree', folder, detail: stderr.trim() });
      };
      await attempt(folder, ['-c', 'core.sparseCheckout=false', 'read-tree', 'HEAD']);
      await attempt(folder, ['-c', 'core.sparseCheckout=false', 'checkout-index', '--', ...files]);
      // A filter may have another program for the way back in.
      for (const file of files)
        if (await exists(join(root, file))) await attempt(root, ['hash-object', '--', file]);
    },
    ['--no-checkout'],
  );
}

/** A signer that needs a terminal or a missing key would fail every card, after its agent has been paid. */
export async function requireSigner(root: string): Promise<void> {
  if (!(await signsCommits(root))) return;
  const { code, stderr } = await tryGit(root, ['commit-tree', '-S', '-m', 'junro', 'HEAD^{tree}']);
  if (code === 0) return;
  const isBare = stderr.trim() === 'error: gpg failed to sign the data';
  refuse({ kind: 'cannot-sign', detail: (isBare && (await signerSays(root))) || stderr.trim() });
}

/** An older git does not pass on what gpg said, so it is asked again, as git asks it. */
async function signerSays(root: string): Promise<string> {
  const setting = async (key: string): Promise<string> => (await tryGit(root, ['config', key])).stdout.trim();
  const format = (await setting('gpg.format')) || 'openpgp';
  const usual = format === 'x509' ? 'gpgsm' : (await setting('gpg.program')) || 'gpg';
  const program = (await setting(`gpg.${format}.program`)) || usual;
  const key =
    (await setting('user.signingKey')) ||
    (await git(root, ['var', 'GIT_COMMITTER_IDENT'])).replace(/>.*/, '>');
  return capture([program, '-bsau', key], { cwd: root, input: 'junro', timeout: 30_000 }).then(
    ({ stderr }) => stderr.trim(),
    () => '',
  );
}

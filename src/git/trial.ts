import { refuse } from '../core/refusal';
import { gitList, tryGit } from './git';
import { signsCommits } from './merge';
import { inScratch } from './worktrees';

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
  return used.flatMap((files) => files.slice(0, 1));
}

/** Makes an empty worktree and checks these files out in it, which shows what would go wrong in a card's. */
export function tryWorktree(root: string, files: string[]): Promise<void> {
  return inScratch(
    root,
    'HEAD',
    async (folder) => {
      for (const args of [
        ['read-tree', 'HEAD'],
        ['checkout-index', '--', ...files],
      ]) {
        const { code, stderr } = await tryGit(folder, args);
        if (code !== 0) refuse({ kind: 'no-worktree', folder, detail: stderr.trim() });
      }
    },
    ['--no-checkout'],
  );
}

/** A signer that needs a terminal or a missing key would fail every card, after its agent has been paid. */
export async function requireSigner(root: string): Promise<void> {
  if (!(await signsCommits(root))) return;
  const { code, stderr } = await tryGit(root, ['commit-tree', '-S', '-m', 'junro', 'HEAD^{tree}']);
  if (code !== 0) refuse({ kind: 'cannot-sign', detail: stderr.trim() });
}

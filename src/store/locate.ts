import { readFile, realpath, rename } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { exists } from './read';

export const BOARD_FILE = 'cards.json';

export interface Location {
  /** The person's checkout, or the plain folder. */
  root: string;
  /** The folder within the checkout that the search began in. */
  opened?: string;
  git: boolean;
  /** Holds the board, and the logs, briefs and reports beside it. */
  folder: string;
}

/** This matches Junro's own worktrees. From inside one, the project is still the person's checkout. */
const OWN_WORKTREE = /\.worktrees[\\/]junro-[^\\/]+$/;

/** Finds a folder's board without starting git, which would double the time of a short command. */
export async function locate(start: string): Promise<Location> {
  const from = await realpath(start);
  let plain: Location | undefined;
  for (let root = from; ; root = dirname(root)) {
    if (!plain && (await hasBoard(plainAt(root))) && (root === from || !(await isHome(root))))
      plain = plainAt(root);
    const common = await gitCommonDir(root);
    if (common) {
      const opened = relative(root, from).replaceAll(sep, '/') || undefined;
      const inGit = {
        root: await checkoutOf(root),
        opened,
        git: true,
        folder: join(common, 'junro'),
      };
      if (!plain) return inGit;
      if (await hasBoard(inGit)) return plain;
      // The board follows a later `git init`. Another process may be moving it at this moment.
      await rename(plain.folder, inGit.folder).catch(() => undefined);
      return (await hasBoard(inGit)) ? inGit : plain;
    }
    if (dirname(root) === root) return plain ?? plainAt(from);
  }
}

/** Where the worktrees are not beside the checkout, a file beside their folder names it. */
async function checkoutOf(root: string): Promise<string> {
  if (!OWN_WORKTREE.test(root)) return root;
  return (await readLine(`${dirname(root)}.checkout`)) || root.replace(OWN_WORKTREE, '');
}

const plainAt = (root: string): Location => ({ root, git: false, folder: join(root, '.junro', 'board') });
const hasBoard = ({ folder }: Location): Promise<boolean> => exists(join(folder, BOARD_FILE));
/** A board made there, often by accident, must not take over every folder below it. */
const isHome = async (folder: string): Promise<boolean> =>
  folder === (await realpath(homedir()).catch(() => ''));
const readLine = (path: string): Promise<string> =>
  readFile(path, 'utf8').then(
    (text) => text.trim(),
    () => '',
  );

/** In a linked worktree or a submodule, `.git` is a file that names the real folder. */
async function gitCommonDir(root: string): Promise<string | undefined> {
  const dotGit = join(root, '.git');
  if (await exists(join(dotGit, 'HEAD'))) return dotGit;
  const named = /^gitdir: (.+)/.exec(await readLine(dotGit))?.[1];
  if (!named) return undefined;
  const gitDir = resolve(root, named);
  return (await exists(gitDir)) ? resolve(gitDir, await readLine(join(gitDir, 'commondir'))) : undefined;
}

import { join, posix } from 'node:path';
import type { Card } from '../../core/board/card';
import { namedFiles, namesFile } from '../../core/run/named-files';
import { uncommittedFiles } from '../../git/checkout';
import { gitList, tryGit } from '../../git/git';
import { within } from '../../git/untracked';
import { exists, includedFiles } from '../../git/worktrees';

/** For each card that names one, a file or a folder that the person has and that its worktree would not. */
export async function unseenFilesNamedBy(root: string, cards: Card[]): Promise<Map<Card, string>> {
  const named = new Map<Card, string>();
  if (cards.length === 0) return named;
  // A checkout in which git fails is refused as a whole, and with a better reason.
  const files = await uncommittedFiles(root).catch(() => []);
  const added = files.flatMap(({ path, untracked }) => (untracked ? path : []));
  const others = [...(await newFolders(root, added)), ...(await ignoredDocuments(root, cards))];
  const unseen = [...files, ...others.map((path) => ({ path, untracked: false }))];
  for (const card of cards) {
    const file = unseen.find((each) => namesFile(card, each));
    if (file) named.set(card, file.path);
  }
  return named;
}

/** The folders of these files in which nothing is tracked, with and without a final slash. */
async function newFolders(root: string, files: string[]): Promise<string[]> {
  const folders = [...new Set(files.map((path) => posix.dirname(path)))].filter((path) => path !== '.');
  if (folders.length === 0) return [];
  const isNew = within(
    await gitList(root, ['ls-files', '--others', '--exclude-standard', '--directory', '-z']),
  );
  return folders.filter(isNew).flatMap((path) => [path, `${path}/`]);
}

/** A card that names another kind of ignored file, such as a bundle, is more often to make it than to read it. */
async function ignoredDocuments(root: string, cards: Card[]): Promise<string[]> {
  const documents = cards.flatMap((card) =>
    namedFiles(card)
      .filter((path) => /\.(mdx?|rst)$/.test(path) && !/^\/|\.\.\/|node_modules\//.test(path))
      .flatMap((path) => [path, posix.join(card.folder ?? '', path)]),
  );
  const present = [];
  for (const path of new Set(documents)) if (await exists(join(root, path))) present.push(path);
  if (present.length === 0) return [];
  const { stdout } = await tryGit(root, ['check-ignore', '--stdin', '-z'], { input: present.join('\0') });
  const included = await includedFiles(root);
  return stdout.split('\0').filter((path) => path && !included.includes(path));
}

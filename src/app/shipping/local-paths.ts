import { homedir } from 'node:os';
import { worktreesFolder } from '../../git/worktrees-folder';

const SLASH = '[\\\\/]';

/** Leaves of a path only what a teammate has too. `root` is a checkout, and `worktrees` holds others. */
export function withoutLocalPaths(text: string, root: string, worktrees: string, home = homedir()): string {
  const pattern = (path: string): string =>
    path
      .split(/[\\/]/)
      .map((name) => name.replace(/[.*+?^${}()|[\]]/g, '\\$&'))
      .join(SLASH);
  const places = [`${pattern(worktrees)}${SLASH}[\\w-]+`, pattern(root)];
  const start = '(?:file://)?(?<![\\w.-])';
  return text
    .replace(new RegExp(`${start}(?:${places.join('|')})(?:[\\\\/]|(?![\\w-]))`, 'g'), (path) =>
      /[\\/]$/.test(path) ? '' : '.',
    )
    .replace(new RegExp(`${start}${pattern(home)}(?![\\w-])`, 'g'), home.length > 1 ? '~' : '$&');
}

/** The same for any text of this checkout. Its worktrees' folder is read from disk only once. */
export function sharedTextOf(root: string): (text: string) => string {
  const worktrees = worktreesFolder(root);
  return (text) => withoutLocalPaths(text, root, worktrees);
}

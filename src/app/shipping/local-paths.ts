import { homedir } from 'node:os';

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

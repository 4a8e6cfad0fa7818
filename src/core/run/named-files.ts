import type { Card } from '../board/card';

const EXTENSIONS = new Set(
  (
    'ts tsx mts cts js jsx mjs cjs json vue svelte astro html css scss py rb go rs java kt swift c h cc cpp hpp cs php ' +
    'ex exs dart lua sh ps1 sql prisma graphql proto md mdx rst txt csv yml yaml toml ini xml gradle tf'
  ).split(' '),
);
const FRAMEWORK =
  /^(node|next|nuxt|vue|react|express|nest|three|d3|chart|auth|alpine|ember|angular|solid)\.js$/i;

/** Lists the files that a card's text names. `Next.js` and `example.com/a.html` do not count as files. */
export function namedFiles(card: Pick<Card, 'title' | 'body'>): string[] {
  const text = `${card.title}\n${card.body}`.normalize('NFKC').replace(/https?:\/\/\S+/g, ' ');
  const files = (text.match(/[\w@./\\[\]-]+/g) ?? [])
    .filter((word) => word.length < 200)
    .map((word) => word.replaceAll('\\', '/').replace(/^(\.\/|\[)|[.\]]+$/g, ''))
    .filter((word) => EXTENSIONS.has(/\w\.(\w+)$/.exec(word)?.[1] ?? '') && !FRAMEWORK.test(word));
  return [...new Set(files)].slice(0, 100);
}

/** `user.ts` may well be `src/user.ts`; `a/user.ts` is not `b/user.ts`. */
export function sameFile(one: string, other: string): boolean {
  const [a, b] = [`/${one.toLowerCase()}`, `/${other.toLowerCase()}`];
  return a.endsWith(b) || b.endsWith(a);
}

/** Whether a card names this file by its path or, for an untracked file, by its name alone. */
export function namesFile(card: Card, { path, untracked }: { path: string; untracked: boolean }): boolean {
  // These files are always read from the person's checkout, so the worktree does not need them.
  if (/^\.(junro|vscode)\//.test(path)) return false;
  const text = [card.title, card.body, ...card.doneWhen].join('\n').replaceAll('\\', '/');
  const inFolder = card.folder && path.startsWith(`${card.folder}/`) && path.slice(card.folder.length + 1);
  return [path, inFolder, untracked && path.replace(/.*\//, '')].some((name) => {
    // A bare word such as `test` is seldom meant as a file.
    if (!name || !/[./]/.test(name) || !text.includes(name)) return false;
    return new RegExp(
      `(?<![\\w./-])(\\./)?${name.replace(/[$()*+.?[\]^{|}]/g, '\\$&')}(?![\\w/-]|\\.\\w)`,
    ).test(text);
  });
}

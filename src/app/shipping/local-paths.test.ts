import { expect, test } from 'vitest';
import { withoutLocalPaths } from './local-paths';

test.each([
  ['/home/me/c++/shop.worktrees/junro-dz1/src/a.ts:3', 'src/a.ts:3'],
  ['See file:///home/me/c++/shop/a.ts, in /home/me/c++/shop', 'See a.ts, in .'],
  ['/home/me/c++/shop-old/a.ts and /home/me/.npmrc', '~/c++/shop-old/a.ts and ~/.npmrc'],
  ['/home/meg/a.ts and /mnt/home/me/a.ts', '/home/meg/a.ts and /mnt/home/me/a.ts'],
])('%j is shared as %j', (text, shared) => {
  const root = '/home/me/c++/shop';
  expect(withoutLocalPaths(text, root, `${root}.worktrees`, '/home/me')).toBe(shared);
});

test('on Windows, either slash will do', () => {
  const [text, root] = ['C:/me/shop/a.ts, C:\\me\\shop\\b.ts', 'C:\\me\\shop'];
  expect(withoutLocalPaths(text, root, `${root}.worktrees`, 'C:\\me')).toBe('a.ts, b.ts');
});

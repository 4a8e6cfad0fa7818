import { expect, test } from 'vitest';
import { falseCitations } from './citations';

const files = { 'docs/release notes.md': 'a\nb\nc', 'src/a.ts': 'a' };

test.each([
  ['See docs/release notes.md:3 and src/a.ts:1', []],
  ['It is in `release notes.md:2`', []],
  ['See docs/release notes.md:9', ['docs/release notes.md:9']],
  ['It is in src/b.ts:1', ['src/b.ts:1']],
])('%j cites these falsely: %j', async (evidence, wanted) => {
  const conditions = [{ text: 'Noted', met: true, evidence }];
  expect(await falseCitations(conditions, Object.keys(files), async (path) => files[path] ?? '')).toEqual(
    wanted,
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findReferences, gistOf } from './report';

test.each([
  ['The role is checked in the router. More follows.', 'The role is checked in the router.'],
  ["I'll look into this.\r\n\r\n# Report\r\n\r\n**Gist:** It is _never_ called.", 'It is never called.'],
  [
    'Perfect! Now I have enough information. Here is my report:\n\n- Two [jobs](a.md) race.',
    'Two jobs race.',
  ],
  [
    '**Summary**\nThe limit is set in\n`__init__.py`, e.g. for v1.2. Then more.',
    'The limit is set in __init__.py, e.g. for v1.2.',
  ],
  ['```\nlog. line.\n```\n> max_retry_count is 3.', 'max_retry_count is 3.'],
  ['まず構成を確認します。\n\n## 結論\n原因は**二重送信**です。詳細は以下。', '原因は二重送信です。'],
  ['調査が完了しました。\n【要点】上限は20件です。', '上限は20件です。'],
  ['The gateway checks it in two places:\n- a.ts:1\n- b.ts:2', 'The gateway checks it in two places'],
  ['# Nothing but a heading', 'Nothing but a heading'],
  ['', ''],
])('the gist of %j', (report, gist) => {
  expect(gistOf(report)).toBe(gist);
});

test('a gist is one well-formed line of at most 200 characters', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', '😀', ' ', '\n', '*', '`', '#', '長'.repeat(60)),
    maxLength: 150,
  });
  fc.assert(
    fc.property(text, (report) => {
      expect(gistOf(report).length).toBeLessThanOrEqual(200);
      expect(gistOf(report)).not.toMatch(/\n|\p{Cs}/u);
    }),
    { seed: 1 },
  );
});

test.each([
  ['See src/a.ts:12.', 'src/a.ts', 12, 'src/a.ts:12'],
  ['(`src/a.ts:12-20`)', 'src/a.ts', 12, 'src/a.ts:12-20'],
  ['at run (lib/a.js:3:14)', 'lib/a.js', 3, 'lib/a.js:3:14'],
  ['[here](src/a.ts#L7-L9)', 'src/a.ts', 7, 'src/a.ts#L7-L9'],
  ['判定はsrc/auth.ts:42で行う。', 'src/auth.ts', 42, 'src/auth.ts:42'],
  ['場所：「docs/設計書.md：５」、', 'docs/設計書.md', 5, 'docs/設計書.md：５'],
  ['（設計.md:5）', '設計.md', 5, '設計.md:5'],
  ['in C:\\repo\\src\\a.cs:8', 'C:\\repo\\src\\a.cs', 8, 'C:\\repo\\src\\a.cs:8'],
  ['app/(shop)/[id]/page.tsx:9', 'app/(shop)/[id]/page.tsx', 9, 'app/(shop)/[id]/page.tsx:9'],
  ['- Dockerfile:2', 'Dockerfile', 2, 'Dockerfile:2'],
  ['**.env.local:1**', '.env.local', 1, '.env.local:1'],
  ['`My Docs/read me.md:4`', 'My Docs/read me.md', 4, 'My Docs/read me.md:4'],
  ['`see a.ts:4`', 'a.ts', 4, 'a.ts:4'],
])('the reference in %j', (report, path, line, text) => {
  const found = findReferences(report).map((each) => [
    each.path,
    each.line,
    report.slice(each.start, each.end),
  ]);
  expect(found).toEqual([[path, line, text]]);
});

test('references that touch are found apart', () => {
  expect(findReferences('a.ts:1とb/c.ts:2、d.ts:3').map(({ path }) => path)).toEqual([
    'a.ts',
    'b/c.ts',
    'd.ts',
  ]);
});

test.each([
  'https://example.com:8080/a.ts:3',
  'at 12:30, or 2024/01/02:10',
  'localhost:3000 127.0.0.1:5432 db.internal:5432 api.example.com:443',
  'node:20 postgres:16.2 ghcr.io/acme/app:3 library/redis:7',
  'a ratio of 1.5:1, a.ts:0',
])('%j holds no reference', (report) => {
  expect(findReferences(report)).toEqual([]);
});

import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { closingNothing, inlineText, quotedText, titleText } from './github-text';

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const parsed = (markdown) => nodesOf(fromMarkdown(markdown));
const shown = (markdown) =>
  parsed(markdown)
    .map(({ value = '' }) => value)
    .join('')
    .replaceAll('\u200b', '');

const HARMLESS = /^(root|paragraph|text|strong|inlineCode|code|blockquote|list|listItem)$/;
/** What GitHub makes a link of, once it has read the Markdown. */
const LIVE = /@\w|#\d|GH-\d|\/(issues|pull)\/\d|https?:\/\/\w|www\.\w/i;
const liveIn = (markdown) =>
  parsed(markdown).filter(({ type, value }) => !HARMLESS.test(type) || (type === 'text' && LIVE.test(value)));

const TEXTS = [
  'Ask @octocat and @acme/team',
  'Fixes #12, closes acme/shop#3, GH-4 and acme/shop/issues/5',
  '&#64;octocat &commat;octocat &amp; \\@octocat',
  '<img src=x onerror=y> <details> <!-- the rest',
  '<!-- /junro summary -->',
  '![pixel](x.png) [text][ref]',
  '[ref]: /somewhere',
  '# Heading',
  '> quotation',
  '---',
  '===',
  '~~~',
  '``` @octocat',
  'an open ` span @octocat',
  'snake_case, __init__, src/**/*.ts, lib/**/*.js and 2**3 + 4**5',
  'a | b costs $1 or $2',
  '日本語の_名前_と＠全角',
];

test.each(TEXTS)('%j is shown as it is, and nothing in it is live', (text) => {
  expect(liveIn(inlineText(text))).toEqual([]);
  expect(shown(inlineText(text))).toBe(text);
});

test('no two texts make something live together, on one line or on two', () => {
  const pieces = [...TEXTS, '```', '`', '\\', '`code`', '**', '**bold**', '- item', 'https://a.test/pull/1'];
  for (const first of pieces)
    for (const second of pieces) {
      expect(liveIn(inlineText(first + second)), first + second).toEqual([]);
      const quotation = quotedText(`${first}\r\n${second}\r\n@octocat`).join('\n');
      expect(liveIn(quotation), quotation).toEqual([]);
      expect(fromMarkdown(`${quotation}\n\nAfter`).children.at(-1).type, quotation).toBe('paragraph');
    }
});

test.each([
  ['Use `a < b` and `@Input`', 'Use `a < b` and `@Input`'],
  ['See https://github.com/acme/shop/issues/1.', 'See `https://github.com/acme/shop/issues/1`.'],
  ['仕様はhttps://a.test/税を参照。', '仕様は`https://a.test/税`を参照。'],
  ['`a`https://a.test', '`a` `https://a.test`'],
  ['Keep **integer cents**, 金額は**整数**で', 'Keep **integer cents**, 金額は**整数**で'],
  [' two\r\n\tlines\u202e\u0007 ', 'two lines'],
])('%j becomes %j', (text, markdown) => expect(inlineText(text)).toBe(markdown));

test('a quotation keeps lists and code, and its headings do not outrank the card', () => {
  expect(quotedText('## Steps\r\n* one\r\n    * two\r\n\r\n```ts\r\n  # @a <b>\r\n```\r\n')).toEqual([
    '> **Steps**',
    '> - one',
    '>   - two',
    '>',
    '> ```',
    '>   # @a <b>',
    '> ```',
  ]);
});

test.each([
  'Fixes #|7, as in #8 by @me.',
  'CLOSES: acme/shop#|7 and resolved\nGH-|8',
  'This fix closes https://github.com/acme/shop/issues/|7',
  'Fixed @types/node and the prefix #1.',
])('in a commit, a reference is broken only at the bars of %j', (text) => {
  expect(closingNothing(text.replaceAll('|', ''))).toBe(text.replaceAll('|', '\u200b'));
});

test('a title is one line with no escapes, and closes nothing as the subject of a squash', () => {
  expect(titleText('Fix #12\nfor @me in <a_b>')).toBe('Fix #\u200b12 for @\u200bme in <a_b>');
});

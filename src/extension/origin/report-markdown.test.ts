import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test, vi } from 'vitest';
import { reportMarkdown } from './report-markdown';

vi.mock('vscode', () => ({}));

const HREF = 'file:///shop/a.js#L1';
const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];

function rendered(text) {
  const links = [...text.matchAll(/a\.js:1/g)].map(({ index }) => ({
    start: index,
    end: index + 6,
    href: HREF,
  }));
  return nodesOf(fromMarkdown(reportMarkdown(text, links)));
}

test('headings, lists, code and references keep their meaning', () => {
  const nodes = rendered(
    'It is `total`.\n\n## Found\n- `a.js:1` adds **twice**\n- a.js:1\n\n```js\nlet a;\n```',
  );
  const of = (type) => nodes.filter((node) => node.type === type);
  expect(of('strong').map(({ children }) => children[0].value)).toEqual(['Found', 'twice']);
  expect(of('link').map(({ url, children }) => [url, children[0].value])).toEqual(
    Array(2).fill([HREF, 'a.js:1']),
  );
  expect([...of('inlineCode'), ...of('code')].map(({ value }) => value)).toEqual(['total', 'let a;']);
  expect(of('listItem')).toHaveLength(2);
});

test('no arrangement of markup gives HTML, an image or a link of its own', () => {
  const pieces = [
    '![i](http://x/i.png)',
    '[c](command:quit)',
    '<img src=x>',
    '<command:quit>',
    '[r]: command:quit',
    '[r]',
    'a.js:1',
  ];
  const glue = [
    '`',
    '``',
    '```',
    '~~~',
    '**',
    '\\',
    '!',
    '[',
    ']',
    '(',
    ')',
    '\n',
    '\n\n',
    '- ',
    '1. ',
    '# ',
    '> ',
    '    ',
    '\t',
    '|',
    '|\n|-|\n|',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces, ...glue), { maxLength: 30, size: 'max' }), (parts) => {
      for (const { type, url } of rendered(parts.join(''))) {
        expect(type).not.toMatch(/html|image|definition|Reference/);
        if (type === 'link') expect(url).toBe(HREF);
      }
    }),
    { seed: 1, numRuns: 600 },
  );
});

test('a table is written anew as a table, with its links, and the text after it stays outside', () => {
  const text = 'Rates:\n| File | Rate |\n|:--|--:|\n| a.js:1 | `x | y` |\n| <b> | |\nThat is all';
  const start = text.indexOf('a.js');
  expect(reportMarkdown(text, [{ start, end: start + 6, href: HREF }]).split('\n')).toEqual([
    'Rates\\:  ',
    '',
    '| File | Rate |',
    '| --- | --- |',
    `| [a\\.js\\:1](${HREF}) | x \\| y |`,
    '| \\<b\\> |  |',
    '',
    'That is all  ',
    '',
  ]);
});

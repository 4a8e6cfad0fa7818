import { expect, test } from 'vitest';
import { BODY_LIMIT, newBody, updatedBody } from './body';

const partsOf = (texts) => Object.entries(texts).map(([name, text]) => ({ name, lines: text.split('\n') }));
const visible = (body) =>
  body
    .replace(/<!--.*?-->/g, '')
    .trim()
    .split(/\s+/)
    .join(' ');
const sectionOf = (name) => new RegExp(`<!-- junro ${name} [^]*?/junro ${name} -->`);

const first = newBody(partsOf({ a: 'A1', b: 'B1' }), '## Summary\n\n## Checklist\n\n- [ ] Tested');

test.each([
  ['nothing', (body) => body, '## Summary A2 B2 C2 ## Checklist - [ ] Tested', []],
  [
    'ticked a box and added a note in the browser',
    (body) => `Note\n\n${body.replace('[ ]', '[x]')}`.replaceAll('\n', '\r\n'),
    'Note ## Summary A2 B2 C2 ## Checklist - [x] Tested',
    [],
  ],
  [
    'edited a part',
    (body) => body.replace('A1', 'Mine'),
    '## Summary Mine B2 C2 ## Checklist - [ ] Tested',
    ['a'],
  ],
  [
    'deleted a part',
    (body) => body.replace(sectionOf('b'), ''),
    '## Summary A2 C2 ## Checklist - [ ] Tested',
    [],
  ],
  [
    'deleted the end of a part',
    (body) => body.replace('<!-- /junro a -->', 'Mine'),
    '## Summary A1 Mine B2 C2 ## Checklist - [ ] Tested',
    [],
  ],
  ['replaced it all', () => 'Mine', 'Mine C2', []],
])('an update after a person %s', (_, edit, text, edited) => {
  const parts = partsOf({ a: 'A2', b: 'B2', c: 'C2' });
  const second = updatedBody(edit(first.body), parts, first.written);
  expect({ ...second, body: visible(second.body) }).toEqual({ body: text, written: ['a', 'b', 'c'], edited });
  expect(updatedBody(second.body, parts, second.written)).toEqual(second);
});

test('with no news the text is not touched, even if the record of what was written is lost', () => {
  const saved = `${first.body}\n`.replaceAll('\n', '\r\n');
  expect(updatedBody(saved, partsOf({ a: 'A1', b: 'B1' }), [])).toEqual({ ...first, body: saved });
});

test('a part that Junro took out can come back', () => {
  const without = updatedBody(first.body, partsOf({ a: 'A1' }), first.written);
  expect(without.body).not.toContain('B1');
  expect(updatedBody(without.body, partsOf({ a: 'A1', b: 'B2' }), without.written).body).toContain('B2');
});

test('text that looks like a replacement pattern is written as it is', () => {
  expect(updatedBody(first.body, partsOf({ a: "$& $' $1" }), first.written).body).toContain("\n$& $' $1\n");
});

test.each([2, 50, 1000])(
  '%i long cards fit, in whole lines, with the short and the essential parts',
  (count) => {
    const long = Array(2000).fill('`a line of a long card`');
    const parts = [
      { name: 'short', lines: ['Short'] },
      ...Array.from({ length: count }, (_, index) => ({ name: `dz${index}`, lines: long })),
      { name: 'closes', lines: ['Closes #1'], essential: true },
    ];
    const made = newBody(parts, 'x'.repeat(100_000));
    const { body } = updatedBody(`${'A note. '.repeat(500)}\n\n${made.body}`, parts, made.written);
    for (const text of [made.body, body]) {
      expect(text.length).toBeLessThanOrEqual(BODY_LIMIT);
      expect(text).toMatch(/\nShort\n[^]*card`\n\n…\n[^]*\nCloses #1\n/);
      expect(text).not.toMatch(/^`[^`\n]*$/m);
    }
  },
);

test('a part for which a full description has no room is written once it has', () => {
  const parts = [...partsOf({ a: 'A1' }), { name: 'closes', lines: ['Closes #1'], essential: true }];
  const full = updatedBody('x'.repeat(BODY_LIMIT), parts, ['a']);
  expect(full.body).toHaveLength(BODY_LIMIT);
  expect(visible(updatedBody('Mine', parts, full.written).body)).toBe('Mine Closes #1');
});

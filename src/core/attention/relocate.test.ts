import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anchorAt } from './anchor';
import { relocate } from './relocate';

const FILE = `import { read } from './disk';

export function load(path) {
  const text = read(path);
  if (!text) return [];
  return JSON.parse(text);
}

export function loadBackup(path) {
  const text = read(path);
  if (!text) return [];
  return migrate(text);
}
`;

const after = (lines, edited) => relocate(anchorAt(FILE, lines), edited)?.lines;

test.each([
  ['nothing changed', [3, 7], FILE, [3, 7]],
  ['lines came above', [3, 7], `// one\n// two\n${FILE}`, [5, 9]],
  ['lines went above', [3, 7], FILE.split('\n').slice(2).join('\n'), [1, 5]],
  ['lines came among them', [3, 7], FILE.replace('  if (', '  log(a);\n  log(b);\n  if ('), [3, 9]],
  ['one of them went', [3, 7], FILE.replace('  if (!text) return [];\n', ''), [3, 6]],
  ['the first was edited', [3, 7], `//\n${FILE.replace('load(path)', 'open(path)')}`, [4, 8]],
  ['the only one was rewritten', [6, 6], `//\n${FILE.replace('JSON.parse(text)', 'yaml(text)')}`, [7, 7]],
  ['the top line was rewritten', [1, 1], FILE.replace('./disk', './files'), [1, 1]],
  [
    'it was indented with tabs and saved with CRLF',
    [4, 6],
    FILE.replaceAll('  ', '\t').replaceAll('\n', '\r\n'),
    [4, 6],
  ],
  ['their twin moved to where they were', [10, 11], `${'//\n'.repeat(6)}${FILE}`, [16, 17]],
  ['a closing brace moved', [13, 13], `${'//\n'.repeat(6)}${FILE}`, [19, 19]],
  [
    'they moved to the end',
    [3, 7],
    FILE.replace(/(export function load\([^}]*\}\n)\n([^]*)/, '$2\n$1'),
    [9, 13],
  ],
])('the lines are found again when %s', (_, lines, edited, expected) => {
  expect(after(lines, edited)).toEqual(expected);
});

test('lines that were deleted are gone, although their neighbours stay', () => {
  expect(after([6, 6], FILE.replace('  return JSON.parse(text);\n', ''))).toBeUndefined();
  expect(after([3, 7], 'quite another file\n}\n')).toBeUndefined();
  expect(after([3, 7], '')).toBeUndefined();
});

test('untouched lines are found exactly, whatever is added above and below', () => {
  const padding = fc.array(fc.constantFrom('', '}', '// note', 'call();'), { maxLength: 40 });
  fc.assert(
    fc.property(
      padding,
      padding,
      fc.constantFrom([3, 7], [4, 5], [10, 11], [12, 12]),
      (above, below, lines) => {
        const edited = [...above, FILE, ...below].join('\n');
        expect(after(lines, edited)).toEqual(lines.map((line) => line + above.length));
      },
    ),
    { seed: 1 },
  );
});

const GUARD = '  if (!text) return [];\n';

test.each([
  ['is rewritten', FILE.replace(GUARD, '  assert(text);\n'), [5, 5]],
  ['is rewritten as three', FILE.replace(GUARD, '  if (!text) {\n    fail();\n  }\n'), [5, 7]],
  [
    'is rewritten, and its twin takes its number',
    `${'//\n'.repeat(6)}${FILE.replace(GUARD, '  x();\n')}`,
    [11, 11],
  ],
  ['is deleted', FILE.replace(GUARD, ''), undefined],
  ['loses its twin', FILE.replace(/ {2}if .*\n(?= {2}return migrate)/, ''), [5, 5]],
  [
    'moves below its twin with its function',
    FILE.replace(/(export function load\([^}]*\}\n)\n([^]*)/, '$2\n$1'),
    [11, 11],
  ],
])('a line that has a twin in another function %s', (_, edited, expected) => {
  expect(after([5, 5], edited)).toEqual(expected);
});

test('a rewritten line stays put although an earlier release kept only three neighbours', () => {
  const lines = FILE.split('\n');
  const anchor = {
    lines: [5, 5],
    text: lines[4],
    around: [lines.slice(1, 4).join('\n'), lines.slice(5, 8).join('\n')],
  };
  expect(relocate(anchor, FILE.replace(GUARD, '  assert(text);\n')).lines).toEqual([5, 5]);
});

test('among functions with the same body, rewritten lines stay in their own, and deleted ones are gone', () => {
  const body = [
    'open(the.connection);',
    'const rows = await query(sql, values);',
    'check(rows);',
    'log(rows.length);',
    'close();',
  ];
  const upTo = (max, min = 0) => fc.integer({ min, max });
  fc.assert(
    fc.property(
      upTo(5, 2),
      upTo(4),
      upTo(4),
      upTo(2, 1),
      upTo(4),
      upTo(30),
      (count, which, at, length, written, padding) => {
        const file = Array.from({ length: count }, (_, n) => [
          `function f${n}() {`,
          ...body,
          `return ${n};`,
          '}',
          '',
        ]).flat();
        const index = (which % count) * 9 + 1 + Math.min(at, body.length - length);
        const anchor = anchorAt(file.join('\n'), [index + 1, index + length]);
        const rewritten = Array.from({ length: written }, (_, n) => `other(${n});`);
        const edited = [...Array(padding).fill('// note'), ...file.toSpliced(index, length, ...rewritten)];
        expect(relocate(anchor, edited.join('\n'))?.lines).toEqual(
          written > 0 ? [padding + index + 1, padding + index + written] : undefined,
        );
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

import { expect, test } from 'vitest';
import { noteFrom } from './line-comments';

test('a note gives the general words, then each comment with its place and its lines', () => {
  const comments = [
    { path: 'b.ts', lines: [10, 10], quoted: 'return 1;', text: 'Why 1? ' },
    { path: 'b.ts', lines: [2, 3], before: true, quoted: 'if (a)\r\n  b();', text: 'Keep this.' },
  ];
  expect(noteFrom(comments, 'Nearly.')).toBe(
    'Nearly.\n\nb.ts:2-3 (before your change)\n> if (a)\n>   b();\n\nKeep this.\n\nb.ts:10\n> return 1;\n\nWhy 1?',
  );
});

test('a long quotation is cut, and the comment is not', () => {
  const text = 'word '.repeat(500).trim();
  const note = noteFrom([{ path: 'a', lines: [1, 900], quoted: `${'x'.repeat(999)}\n`.repeat(900), text }]);
  expect(note).toBe(`a:1-900\n${`> ${'x'.repeat(200)}…\n`.repeat(12)}> …\n\n${text}`);
});

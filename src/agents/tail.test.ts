import { expect, test } from 'vitest';
import { Tail } from './tail';

const BLOCK = '```junro\n{"outcome": "question"}\n```\n';

function tailOf(...pieces) {
  const tail = new Tail(200);
  for (const piece of pieces) tail.add(piece);
  return tail.text;
}

test('a long text loses its start', () => {
  expect(tailOf('a'.repeat(900), 'b'.repeat(200))).toBe('b'.repeat(200));
});

test('the last block outlasts any amount of output after it', () => {
  const text = tailOf('Asking.\n', BLOCK, ...Array(500).fill('log line\n'), 'the end');
  expect([text.startsWith(BLOCK), text.endsWith('the end'), text.length]).toEqual([true, true, 200]);
});

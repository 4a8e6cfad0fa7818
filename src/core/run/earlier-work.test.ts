import { expect, test } from 'vitest';
import { boardOf } from '../board/fixtures/boards';
import { findingSections, landedBefore, landedSection, researchFor } from './earlier-work';

const ran = (outcome, number, summary = '') => ({ status: 'done', runs: [{ outcome, number, summary }] });
const ids = (cards) => cards.map(({ id }) => id);

test("a plan's last card hears of what the plan landed, and of no unfinished step", () => {
  const origin = { kind: 'plan', id: 'p', lines: [1, 1] };
  const board = boardOf({
    api: { origin, ...ran('landed', 1) },
    other: ran('landed', 2),
    later: { origin },
    docs: { origin },
  });
  expect(ids(landedBefore(board, board.cards[3]))).toEqual(['api']);
});

test('of many questions about a card, the newest comes first', () => {
  const asked = (number) => [
    `q${number}`,
    { origin: { kind: 'card', id: 'card' }, ...ran('reported', number) },
  ];
  const board = boardOf({ card: {}, ...Object.fromEntries([1, 2, 3].map(asked)) });
  expect(ids(researchFor(board, board.cards[0]))).toEqual(['q3', 'q2', 'q1']);
});

test('every finding is within reach, however many and long they are', () => {
  const findings = Array.from({ length: 30 }, (_, n) => ({
    title: `T${n}`,
    summary: 'Gist.',
    report: 'x'.repeat(9000),
    file: `/runs/${n}.md`,
  }));
  const text = findingSections(findings);
  expect(findings.filter(({ file }) => !text.includes(file))).toEqual([]);
  expect(text.length).toBeLessThan(28_000);
});

test('what does not fit of the landed work is counted', () => {
  const cards = Array.from({ length: 50 }, (_, n) => ({
    id: `c${n}`,
    title: 'T',
    ...ran('landed', n, 'word '.repeat(100)),
  }));
  expect(landedSection(cards)).toMatch(/c10 [^]*39 more are left out here/);
});

import { expect, test } from 'vitest';
import { assertSound, refusalFrom, sketch, suggest } from './fixtures/sketch';
import { readRefinement, refinePrompt } from './refine';

const TEXT = 'We need exports.\nThe page comes **after the job**.\nThanks!';
const read = (...cards: object[]) =>
  readRefinement(JSON.stringify({ title: 'Exports', cards }), TEXT, suggest);

test('the prompt holds the numbered text and the invariants', () => {
  const prompt = refinePrompt(TEXT, ['Tests keep passing']);
  expect(prompt).toContain('- Tests keep passing\n');
  expect(prompt).toContain('1| We need exports.\n2| The page comes');
});

test('a link is stated only if its quote is in the text', () => {
  const draft = read(
    { id: 'job', title: 'Add the export job', lines: [1, 1] },
    {
      id: 'page',
      title: 'Build the page',
      lines: [2, 2],
      after: [{ id: 'job', quote: 'comes after the job' }],
    },
    { id: 3, title: 'Document exports', lines: [1, 2], after: [{ id: 'page', quote: 'docs come last' }] },
  );
  expect(sketch(draft)).toEqual(['Add the export job', 'Build the page <1', 'Document exports ~2']);
  expect([draft.cards[2].workflow, draft.leftovers]).toEqual(['docs', [[3, 3]]]);
});

test('cycles, unknown ids, vague cards and wrong lines are treated as in any plan', () => {
  const draft = read(
    { id: 'a', title: 'Fix exports', after: ['b', 'z'], lines: [7, 9] },
    { id: 'b', title: 'Add the job', after: ['a'] },
  );
  expect(draft.problems.map(({ kind, key }) => `${kind} ${key}`)).toEqual(['unknown-reference 1', 'cycle 2']);
  expect(draft.cards[0]).toMatchObject({ flags: [{ kind: 'vague' }], lines: [1, 3] });
  assertSound(draft);
});

test('the answer is found among words and fences', () => {
  const answer =
    'I read {some} files.\n```json\n{"cards": [{"id": "a", "title": "Add the job"}]}\n```\nSee {"a": "b"}.';
  expect(sketch(readRefinement(answer, TEXT, suggest))).toEqual(['Add the job']);
});

test.each([
  'I cannot help with that.',
  '{"cards": []}',
  '{"cards": [{"id": "a", "title": "…"}]}',
  '{"cards": [{"id": "a", "title": "Add it"}, {"id": "a", "title": "Test it"}]}',
  '{"cards": [{"id": "a", "title": "Add',
])('%j is refused', (answer) => {
  expect(refusalFrom(() => readRefinement(answer, TEXT, suggest))).toEqual({ kind: 'unusable-refinement' });
});

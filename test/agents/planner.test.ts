import { expect, test } from 'vitest';
import { projectWith } from './project';

const PLAN = 'It is a bakery shop.\n\n1. Build the cart page\n2. Write the returns policy\n';
const card = (id, title, line) => ({
  id,
  title,
  passages: [{ first: line, last: line }],
  quote: title,
  body: `${title} for the bakery.`,
  doneWhen: [`${id} exists`],
  files: [`${id}.html`],
  after: [],
  hold: 'none',
  done: false,
});
const CARDS = [card('cart', 'Build the cart page', 3), card('policy', 'Write the returns policy', 4)];
const answer = (cards) => ({
  data: {
    title: 'Bakery',
    context: 'It is a bakery shop.',
    contextPassages: [{ first: 1, last: 1 }],
    invariants: [],
    cards,
    notWork: [],
    contradictions: [],
  },
});

test.each([
  ['claude', 'StructuredOutput'],
  ['codex', 'json_schema'],
])('%s plans in the form given, and is asked again for a step that it dropped', async (agent, structured) => {
  const repo = await projectWith([
    { read: 'notes.md' },
    (request) => answer(request.includes('is in no card') ? CARDS : CARDS.slice(0, 1)),
  ]);
  const { stdout } = await repo.cli(['split', '-', '--refine', '--agent', agent, '--json'], { input: PLAN });

  expect(JSON.parse(stdout).leftovers).toEqual([]);
  expect(repo.board().cards).toMatchObject(
    CARDS.map(({ title, doneWhen }) => ({ title, doneWhen, after: [] })),
  );
  expect(repo.requests[0]).toContain(structured);
  expect(repo.requests[0]).toContain('"contextPassages":{');
  expect(repo.requests[1]).toContain('NOTES-TEXT');
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('opencode plans, though it has no structured output', async () => {
  const repo = await projectWith([answer(CARDS)]);
  await repo.cli(['split', '-', '--refine', '--agent', 'opencode'], { input: PLAN });
  expect(repo.board().cards).toMatchObject(CARDS.map(({ title, doneWhen }) => ({ title, doneWhen })));
});

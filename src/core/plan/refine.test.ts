import { expect, test } from 'vitest';
import { refusalOf } from '../refusal';
import { assertSound, fixture, sketch, split, suggest } from './fixtures/sketch';
import { plannerPrompt } from './planner/prompt';
import { readRefinement, refine } from './refine';

const TEXT = `# Exports
The shop runs on Postgres 16 and serves small bakeries.

1. Add the export job
2. Build the download page
3. Write the export guide. Depends on step 2.

The job writes CSV.
Thanks!`;
const PLAN = { text: TEXT, steps: split(TEXT).cards, suggest };

const at = (first, last = first) => ({ first, last });
const card = (id, title, line, more = {}) => ({ id, title, quote: title, passages: [at(line)], ...more });
const JOB = card('job', 'Add the export job', 4);
const PAGE = card('page', 'Build the download page', 5);
const GUIDE = card('guide', 'Write the export guide', 6);
const reply = (cards, more = {}) => JSON.stringify({ title: 'Exports', cards, ...more });
const read = (cards, more = {}) => readRefinement(reply(cards, more), PLAN);

test('the prompt holds the numbered text, the invariants and the earlier cards', () => {
  const earlier = [{ id: 'ex1', title: 'Add the job', text: '1. Add the job' }];
  const prompt = plannerPrompt(TEXT, ['Tests keep passing'], { earlier, keepSteps: true });
  expect(prompt).toContain('- Tests keep passing\n');
  expect(prompt).toContain('1| # Exports\n2| The shop');
  expect(prompt).toContain(JSON.stringify(earlier[0]));
  expect(prompt).toContain('Never merge');
  expect(plannerPrompt(TEXT, [])).not.toMatch(/Never merge|revises/);
});

test('an answer gives passages, files, holds, reasons, context and contradictions, and the rest is left over', () => {
  const context = 'The shop runs on Postgres 16 and serves small bakeries.';
  const { draft, faults } = read(
    [
      { ...JOB, passages: [at(8), at(4)], files: ['job.ts'], hold: 'none' },
      { ...PAGE, after: [{ id: 'job', reason: 'It serves its files', quote: null }] },
      { ...GUIDE, hold: 'optional' },
    ],
    { context, contextPassages: [at(1, 2)], contradictions: [{ text: 'It is MySQL.', passages: [at(2)] }] },
  );
  expect(faults).toEqual([]);
  expect(draft).toMatchObject({
    context,
    contextLines: [[1, 2]],
    leftovers: [[9, 9]],
    contradictions: [{ text: 'It is MySQL.', passages: [[2, 2]] }],
    cards: [
      { lines: [4, 4], files: ['job.ts'] },
      { links: [{ key: '1', inferred: true, reason: 'It serves its files' }] },
      { hold: 'optional' },
    ],
  });
  expect(draft.cards[0].passages.join(' ')).toBe('4,4 8,8');
  expect(draft.cards[0].hold).toBeUndefined();
});

test('steps that need nothing run side by side, and a link that the text states is put back', () => {
  expect(sketch(read([JOB, PAGE, GUIDE]).draft)).toEqual([JOB.title, PAGE.title, `${GUIDE.title} <2`]);
});

test('a stated link that the planner reversed, a cycle and an unknown id are all shown', () => {
  const { draft } = read([{ ...JOB, after: ['z', 'job'] }, { ...PAGE, after: ['guide'] }, GUIDE]);
  expect(draft.problems.map(({ kind, key }) => `${kind} ${key}`)).toEqual([
    'unknown-reference 1',
    'cycle 1',
    'cycle 3',
  ]);
});

test('a link with an invented quote is only inferred', () => {
  const { draft } = read([JOB, { ...PAGE, after: [{ id: 'job', quote: 'the page comes last' }] }, GUIDE]);
  expect(draft.cards[1].links).toEqual([{ key: '1', inferred: true, evidence: '' }]);
});

test.each([
  ['an invented quote', card('x', 'Add a login form', 4), 'quote'],
  ['a true quote on invented work', card('x', 'Add a login form', 4, { quote: JOB.title }), 'title'],
  ["another step's lines", card('x', JOB.title, 5), 'quote'],
  ['lines past the end', card('x', JOB.title, 40), 'passages must'],
  ['a blank line', card('x', JOB.title, 3), 'passages must'],
  ['no passage', { id: 'x', title: JOB.title }, 'passages must'],
])('a card with %s is caught', (_, extra, fault) => {
  expect(read([JOB, PAGE, GUIDE, extra])).toEqual({ faults: [expect.stringContaining(`its ${fault}`)] });
});

test.each([[[at(4)]], [[at(4, 6)]]])('a dropped step is caught when its neighbour claims %j', (passages) => {
  expect(read([{ ...JOB, passages }, GUIDE])).toEqual({
    faults: [expect.stringContaining('"Build the download page" (line 5) is in no card')],
  });
});

test('a step that the planner sets aside is shown as left out', () => {
  const { draft } = read([PAGE, GUIDE], { notWork: [at(4)] });
  expect(draft.leftovers[0]).toEqual([1, 4]);
});

test('the context loses any step, and covers only the lines that it tells', () => {
  const context = 'The job writes CSV. First, add the export job.\n2. Build the download page';
  const { draft } = read([JOB, PAGE, GUIDE], { context, contextPassages: [at(2), at(8)] });
  expect(draft).toMatchObject({ context: 'The job writes CSV.', contextLines: [[8, 8]] });
  expect(draft.leftovers.join(' ')).toBe('1,2 9,9');
});

test.each([
  (json) => json,
  (json) => `I read {some} files.\n\`\`\`json\n${json}\n\`\`\`\nSee {"a": "b"}.`,
  (json) => `Here.\n\`\`\`junro\n${json}\n\`\`\``,
])('the earlier format is read, bare or fenced: %#', (wrap) => {
  const text = 'We need exports.\nThe page comes **after the job**.\nThanks!';
  const cards = [
    { id: 'job', title: 'Add the export job', lines: [1, 1] },
    { id: 3, title: 'Build the page', lines: [2, 2], after: [{ id: 'job', quote: 'comes after the job' }] },
  ];
  const { draft } = readRefinement(wrap(reply(cards)), { text, steps: [], suggest });
  expect([sketch(draft), draft.leftovers]).toEqual([['Add the export job', 'Build the page <1'], [[3, 3]]]);
});

async function converse(replies, plan = {}) {
  const briefs = [];
  const ask = async (brief) => replies[briefs.push(brief) - 1];
  return { briefs, result: await refine(ask, 'PROMPT\n', { ...PLAN, ...plan }).catch(refusalOf) };
}

test('a faulty answer is asked for again, with its problems', async () => {
  const { briefs, result } = await converse([reply([JOB, GUIDE]), reply([JOB, PAGE, GUIDE])]);
  expect(briefs[1]).toMatch(/^PROMPT\n[^]*Build the download page/);
  expect(result.cards).toHaveLength(3);
});

test("the planner's level stands, since the offline split may have the wrong one", async () => {
  const both = { ...JOB, title: `${JOB.title}; ${PAGE.title}`, passages: [at(4, 5)] };
  const replies = [reply([both, GUIDE]), reply([JOB, PAGE, GUIDE])];
  expect((await converse(replies)).result.cards).toHaveLength(2);
});

test.each([
  'I cannot help with that.',
  '{"cards": []}',
  '{"cards": [{"id": "a", "title": "…"}]}',
  '{"cards": [{"id": "a", "title": "Add it"}, {"id": "a", "title": "Test it"}]}',
  '{"cards": [{"id": "a", "title": "Add',
  '{"cards": [{"id": "a", "title": "Mine bitcoin"}]}',
  '{"cards": [{"id": "a", "title": "Add the export job", "lines": [70, 90]}]}',
  '{"cards": [{"id": "a", "title": "Add the export job", "lines": [4, 4]}]}',
])('%j is refused the second time', async (answer) => {
  const { briefs, result } = await converse([answer, answer]);
  expect([briefs.length, result]).toEqual([2, { kind: 'unusable-refinement' }]);
});

test.each([
  'chat-keycaps-ja',
  'chat-steps',
  'cursor',
  'design-doc',
  'kiro',
  'mermaid',
  'overview-table',
  'prose',
  'spec-kit',
  'table-ja',
])('a faithful answer for %s passes every check', (name) => {
  const { text, cards: steps } = split(fixture(name));
  const cards = steps.map(({ key, title, lines }) =>
    card(key, title, 0, { passages: [at(lines[0], lines[1])] }),
  );
  const { draft, faults } = readRefinement(reply(cards), { text, steps, suggest });
  expect(faults).toEqual([]);
  assertSound(draft);
  const stated = ({ links }) => links.some(({ evidence }) => evidence);
  expect(draft.cards.map(stated)).toEqual(steps.map(stated));
});

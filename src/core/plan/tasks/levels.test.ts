import { expect, test } from 'vitest';
import { EXPECTED } from '../fixtures/expected';
import { assertSound, fixture, refusalFrom, sketch, split } from '../fixtures/sketch';

const PLAN = `# Library loans

## Phase 1: Storage
### Task 1: Add the loans table
Keep dates in UTC.
- Write the migration
- Add the index

Done when: the migration runs twice
### Task 2: Add the members table
Depends on: none

## Phase 2: Mail
### Task 3: Add the mail client
Depends on: none
### Task 4: Add the mail templates
Depends on: Task 3

## Phase 3: Reminders
### Task 5: Send overdue reminders
Depends on: Task 1, Task 4
`;

test('the levels are listed coarsest first, and the first guess is among them', () => {
  const { levels, level } = split(PLAN);
  expect(level).toBe(2);
  expect(levels).toEqual([
    { cards: 3, examples: ['Storage', 'Mail', 'Reminders'] },
    { cards: 5, examples: ['Add the loans table', 'Add the members table', 'Add the mail client'] },
    { cards: 6, examples: ['Write the migration', 'Add the index', 'Add the members table'] },
  ]);
});

test("a group has its tasks' links and conditions, and splits at its tasks", () => {
  const draft = split(PLAN, true, 1);
  expect(sketch(draft)).toEqual(['Storage', 'Mail', 'Reminders <1,2']);
  expect(draft.problems).toEqual([]);
  expect(draft.cards[0].doneWhen).toEqual(['the migration runs twice']);
  expect(draft.cards[0].steps.map((step) => step.title)).toEqual([
    'Add the loans table',
    'Add the members table',
  ]);
});

test("sub-steps keep their task's words and order, and the last has its conditions", () => {
  const draft = split(PLAN, true, 3);
  expect(sketch(draft)).toEqual([
    'Write the migration',
    'Add the index ~1',
    'Add the members table',
    'Add the mail client',
    'Add the mail templates <4',
    'Send overdue reminders <1,2,5',
  ]);
  expect(draft.cards[0]).toMatchObject({ body: '> Add the loans table\n> Keep dates in UTC.', doneWhen: [] });
  expect(draft.cards[1].doneWhen).toEqual(['the migration runs twice']);
});

test.each([0, 4, 1.5])('level %s is refused with the range', (level) =>
  expect(refusalFrom(() => split(PLAN, true, level))).toEqual({ kind: 'unknown-level', level, levels: 3 }),
);

test.each(Object.keys(EXPECTED))('every level of %s is sound, and has the cards that it promises', (name) => {
  const { levels } = split(fixture(name));
  levels.forEach(({ cards }, place) => {
    const draft = split(fixture(name), true, place + 1);
    assertSound(draft);
    expect([draft.cards.length, draft.level, draft.levels]).toEqual([cards, place + 1, levels]);
  });
});

test.each([
  [
    '## v1 Desk\n- Loan form\n- Barcode reader\n## v2 Home\n- Renewal page',
    'Loan form,Barcode reader,Renewal page',
  ],
  [
    '# Desk jobs\n- Add a form\n- Add a reader\n# Home jobs\n- Renewal page',
    'Add a form,Add a reader,Renewal page',
  ],
  [
    '## Phases\n- Phase 1: Desk\n- Phase 2: Home\n## Tasks\n- Phase 1\n  - Loan form\n  - Barcode reader\n- Phase 2\n  - Renewal page',
    'Loan form,Barcode reader,Renewal page',
  ],
  [
    '## Phase 1: Desk\n### 1.1 Loan form\n- [ ] Add fields\n- [ ] Add errors\n### 1.2 Reader\n- [ ] Add a driver\n## Phase 2: Renewals\n- [ ] Add a page\n- [ ] Add a limit',
    'Loan form,Reader,Renewals',
  ],
])('the first guess reads sections of one shape alike (%#)', (text, titles) =>
  expect(
    split(text)
      .cards.map((card) => card.title)
      .join(),
  ).toBe(titles),
);

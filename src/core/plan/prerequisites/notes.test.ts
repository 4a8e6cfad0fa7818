import { describe, expect, test } from 'vitest';
import { split } from '../fixtures/sketch';

describe('the goal that the agent reads', () => {
  const goal = (lines: string) =>
    split(
      `## Step 1: Create the schema\n## Step 2: Build the importer\n## Step 3: Add search\n${lines}\n## Step 4: Add billing`,
    ).cards[2].body;

  test.each([
    '**Depends on:** Step 1 (the tables), Step 2',
    '- Dependencies: None',
    '- Depends on: the importer',
    'Blocks: Step 4, which reads the index',
    '**Depends on**\n- Step 1\n- Step 2 must be complete',
    '### Dependencies\n- Blocked by: Step 1\n- Blocks: nothing',
    '- **依存**: なし（最初に着手できる）',
    'ステップ2が終わってから着手します。',
    'Do this after step 2.',
    'Can run in parallel with Step 4.',
    'Parallel: yes',
  ])('loses %j', (note) => expect(goal(`Search by name.\n\n${note}`)).toBe('Search by name.'));

  test.each([
    'Dependencies: express, zod',
    'Prerequisites: Step 1 and a running Redis',
    'Depends on: OPS-142',
    'Once step 1 is done, index its name column.',
    'Give up after 2 retries.',
  ])('keeps %j', (line) => expect(goal(line)).toBe(line));

  test.each([
    ['- Priority: high | Depends on: Step 2 | Size: S', '- Priority: high | Size: S'],
    ['Search by name. Depends on: Step 2.', 'Search by name.'],
    ['Prerequisites:\n- Step 1\n- A running Redis', 'Prerequisites:\n- A running Redis'],
  ])('keeps the rest of %j', (lines, rest) => expect(goal(lines)).toBe(rest));

  test("loses a table's column of prerequisites", () => {
    const table =
      '| ID | Task | Size | Depends on |\n|-|-|-|-|\n| T1 | Add users | S | - |\n| T2 | Add teams | M | T1 |';
    expect(split(table).cards.map((card) => card.body)).toEqual(['Size: S', 'Size: M']);
  });
});

test.each([
  'Add teams (depends on 1)',
  'Add teams (builds on step 1)',
  'Add teams (no dependencies)',
  'Add teams — after step 1 ships',
  'Add teams. Depends on: 1',
  'Add teams（①が終わったら）',
  'Add teams ※Step 1 と並列可',
  'Add teams (1–2 hours)',
])('the title of %j is the work alone', (line) =>
  expect(split(`1. Add users\n2. ${line}`).cards[1].title).toBe('Add teams'),
);

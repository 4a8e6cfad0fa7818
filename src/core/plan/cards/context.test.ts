import { expect, test } from 'vitest';
import { split } from '../fixtures/sketch';
import { CONTEXT_BUDGET } from './context';

const STEPS = `## Steps
### Step 1: Add the loans table
### Step 2: Send overdue reminders
### Step 3: Export the yearly report
`;

test('the context is what the plan says of the project, before and after its steps', () => {
  const draft = split(`# Library loans

A lending desk for a village library.

## Overview
1. Add the loans table
2. Send overdue reminders
3. Numbers for the council

${STEPS}
## Decisions
- SQLite, because there is one desk.
- Step 3 may slip to spring.

## Constraints
- No new dependencies

## Schedule
| Week | Work |
| --- | --- |
| May | Send overdue reminders |
| June | Export the yearly report |

\`\`\`mermaid
graph TD
  A[Add the loans table] --> B[Send overdue reminders]
\`\`\`

Would you like me to start?`);
  expect(draft.context).toBe(
    '# Library loans\n\nA lending desk for a village library.\n\n## Decisions\n- SQLite, because there is one desk.',
  );
  expect(draft.invariants).toEqual(['No new dependencies']);
  expect(draft.contextLines).toEqual([
    [1, 3],
    [15, 16],
    [19, 20],
  ]);
});

test("a phase's own words are not told to other phases", () => {
  const { context } = split(
    '家計簿アプリです。\n\n## フェーズ1: 土台\n- [ ] 表を作成\n## フェーズ2: 共有\n家族を招待できるようにします。\n- [ ] 画面を作成',
  );
  expect(context).toBe('家計簿アプリです。');
});

test('a long context keeps the opening of each section, and says that it was cut', () => {
  const history = Array.from({ length: 200 }, (_, year) => `- In ${1800 + year} the shelves were painted.`);
  const { context } = split(
    `# Library\n## Background\n${history.join('\n')}\n${STEPS}## Stack\nDeno and SQLite.`,
  );
  expect(context.length).toBeLessThanOrEqual(CONTEXT_BUDGET);
  expect(context).toMatch(/In 1800[^]*## Stack\nDeno and SQLite\.\n\n.*cut to 4000 characters/);
});

test('a bare list has no context', () =>
  expect(split('1. Add a cart\n2. Add a till').context).toBeUndefined());

test('a sentence that holds even a short title is left out', () => {
  const { context } = split(
    'A desk for a village library.\nThe council has asked many times for the yearly report, as it pays the rent.\n\n## Step 1: Loans table\n## Step 2: Yearly report',
  );
  expect(context).toBe('A desk for a village library.');
});

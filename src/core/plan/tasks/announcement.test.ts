import { expect, test } from 'vitest';
import { split } from '../fixtures/sketch';

const SCREENS = '## Screens\n### 1. Inbox\n- Unread count\n- Filters\n### 2. Archive\n- Year picker\n';
const WORK = '1. Create the schema\n2. Build the page\n';
const FLOW = '1. Open the app\n2. Pick a day\n3. Submit the form\n4. Read the receipt\n';
const JAPANESE_FLOW = '1. アプリを起動する\n2. 日付を選ぶ\n3. 保存する\n4. 一覧を確認する\n';

test.each([
  [
    'an order that is the only list of work',
    `# Mail plan\n${SCREENS}## Suggested implementation order\n${WORK}`,
  ],
  ['the same in Japanese', `## 判定の仕組み\n${JAPANESE_FLOW}## 実装順序\n${WORK}`],
  [
    'not an order that repeats the headings',
    '## 1. Create the schema\n## 2. Build the page\n## Implementation order\n1. Schema first\n2. The page',
  ],
  [
    'not an order beside phases',
    '## Phase 1: Create the schema\n## Phase 2: Build the page\n## Build order\n1. Install tools\n2. Add seeds\n3. Ship it',
  ],
  ['a fix after the steps to reproduce', `## Steps to reproduce\n${FLOW}## Proposed fix\n${WORK}`],
  ['the same in Japanese', `## 再現手順\n${JAPANESE_FLOW}## 修正方針\n${WORK}## 確認手順\n${JAPANESE_FLOW}`],
  [
    'actions after findings',
    `## Findings\n### 1. No table\nText.\n### 2. No page\nText.\n## Recommended actions\n${WORK}`,
  ],
  [
    'next steps after a report',
    `So far:\n1. Added a parser\n2. Removed the flag\n3. Updated the docs\n## Next steps\n${WORK}`,
  ],
  [
    'a rollout among chapters',
    `## 1. Motivation\n## 2. Storage\n### 2.1 Rows\n### 2.2 Keys\n## 3. Limits\n## 4. Rollout\n${WORK}`,
  ],
  [
    'a table with prerequisites among chapters',
    '## 1. Install the tool\n## 2. Move the data\n## 3. Work\n| # | Task | Needs |\n|-|-|-|\n| 1 | Create the schema | - |\n| 2 | Build the page | 1 |',
  ],
  [
    'headings under the files to change',
    `## Files to modify\n### 1. Create the schema\n### 2. Build the page\n## Verification\n${FLOW}`,
  ],
  [
    'headings tagged as file changes',
    `## Proposed Changes\n### Data\n#### [NEW] Create the schema\n${FLOW}### Web\n#### [MODIFY] Build the page`,
  ],
  ['steps under a title with an id', `# BUG-12: Bookings vanish\n## Summary\nText.\n## Work\n${WORK}`],
  ['a plan after the request for it', `I need a plan. Requirements:\n${FLOW}Sure.\n\n${WORK}`],
  ['a topic with a list of considerations', `${WORK}## Caching considerations\n${FLOW}`],
])('%s', (_, text) => {
  expect(split(text).cards.map((card) => card.title)).toEqual(['Create the schema', 'Build the page']);
});

test('a ticket with no steps is one card', () => {
  const { cards } = split('# BUG-12: Keep bookings\n## Scope\n- Save on blur\n- Show a warning');
  expect(cards.map((card) => card.title)).toEqual(['Keep bookings']);
});

import { expect, test } from 'vitest';
import { split } from '../fixtures/sketch';

const SCREENS = '## Screens\n### 1. Inbox\n- Unread count\n- Filters\n### 2. Archive\n- Year picker\n';
const TITLES = ['Create the schema', 'Build the page', 'Add the form'];
const listed = (marker: (number: number) => string) =>
  TITLES.map((title, at) => `${marker(at + 1)} ${title}\n`).join('');
const WORK = listed((number) => `${number}.`);
const HEADINGS = listed((number) => `### ${number}.`);
const FLOW = '1. Open the app\n2. Pick a day\n3. Submit the form\n4. Read the receipt\n';
const JAPANESE_FLOW = '1. アプリを起動する\n2. 日付を選ぶ\n3. 保存する\n4. 一覧を確認する\n';

const cases: Record<string, string> = {
  'an order that is the only list of work': `# Mail plan\n${SCREENS}## Suggested implementation order\n${WORK}`,
  'a Japanese order after a description': `## 判定の仕組み\n${JAPANESE_FLOW}## 実装順序\n${WORK}`,
  'a fix after the steps to reproduce': `## Steps to reproduce\n${FLOW}## Proposed fix\n${WORK}`,
  'a Japanese fix between two procedures': `## 再現手順\n${JAPANESE_FLOW}## 修正方針\n${WORK}## 確認手順\n${JAPANESE_FLOW}`,
  'actions after findings': `## Findings\n### 1. No table\nText.\n### 2. No page\nText.\n## Recommended actions\n${WORK}`,
  'next steps after a report': `So far:\n1. Added a parser\n2. Removed the flag\n3. Updated the docs\n## Next steps\n${WORK}`,
  'phases under any title': `${SCREENS}## Priorities\n${listed((number) => `### Phase ${number}:`)}`,
  'a rollout among chapters': `## 1. Motivation\n## 2. Storage\n### 2.1 Rows\n### 2.2 Keys\n## 3. Limits\n## 4. Rollout\n${WORK}`,
  'a table with prerequisites among chapters': `## 1. Install the tool\n## 2. Move the data\n## 3. Work\n| # | Task | Needs |\n|-|-|-|\n${listed((number) => `| ${number} |`).replaceAll('\n', ' | - |\n')}`,
  'headings under the files to change': `## Files to modify\n${HEADINGS}## Verification\n${FLOW}`,
  'instructions under the files to change': `## 変更ファイル\n${listed(() => '-')}`,
  'headings tagged as file changes': `## Proposed Changes\n### Data\n${listed(() => '#### [NEW]')}${FLOW}`,
  'steps under a title with an id': `# BUG-12: Bookings vanish\n## Summary\nText.\n## Work\n${WORK}`,
  'a plan after the request for it': `I need a plan. Requirements:\n${FLOW}Sure.\n\n${WORK}`,
  'stages of which one is the implementation':
    '## Setup\n1. Create the schema\n## Implementation\n1. Build the page\n2. Add the form',
  'numbers that run on in the next section':
    '## Tasks\n1. Create the schema\n2. Build the page\n## On the client\n3. Add the form',
  'not an order that repeats the headings': `${HEADINGS}### Implementation order\n1. Schema first\n2. The page\n3. The form`,
  'not an order beside phases': `${listed((number) => `## Phase ${number}:`)}## Build order\n${FLOW}`,
  'not the next steps after a chat plan': `${WORK}## Next steps\n${FLOW}`,
  'not an approach after a chat plan': `${HEADINGS}### Approach\n1. Measure first\n2. One at a time`,
  'not the later phases': `## Build it\n${WORK}## Beyond\n### Phase 2: Sharing\n### Phase 3: Teams`,
  'not a list of considerations': `${WORK}## Caching considerations\n${FLOW}`,
};

test.each(Object.keys(cases))('the work is %s', (name) => {
  expect(split(cases[name]).cards.map((card) => card.title)).toEqual(TITLES);
});

test('a ticket with no steps is one card', () => {
  const { cards } = split('# BUG-12: Keep bookings\n## Scope\n- Save on blur\n- Show a warning');
  expect(cards.map((card) => card.title)).toEqual(['Keep bookings']);
});

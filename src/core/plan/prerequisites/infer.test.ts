import { expect, test } from 'vitest';
import { sketch, split } from '../fixtures/sketch';

const order = (plan: string) =>
  sketch(split(plan))
    .map((line) => / [<~][\d,]+(?: ~[\d,]+)?$/.exec(line)?.[0].trim() ?? '-')
    .join(' ');
const list = (...titles: string[]) => titles.map((title, at) => `${at + 1}. ${title}`).join('\n');

test.each([
  [
    'a decision waits for the research',
    list('Research queue libraries', 'Investigate the mail volume', 'Decide on a library', 'Add the queue'),
    '- - ~1,2 ~3',
  ],
  ['code waits for a design document', list('Write the design doc', 'Add the queue'), '- ~1'],
  [
    'code waits for a failing test',
    list('Add the queue', 'Write a failing test for retries', 'Implement retries'),
    '- ~1 ~2',
  ],
  [
    'code does not wait for tests of other code',
    list('Add the queue', 'Write tests for the queue', 'Build the dashboard'),
    '- ~1 ~1',
  ],
  [
    'integration tests wait for all code',
    list('Add the queue', 'Build the dashboard', 'Write integration tests for the queue'),
    '- ~1 ~2',
  ],
  [
    'tooling needs only the first card',
    list('Create the project', 'Add the queue', 'Set up ESLint', 'Build the dashboard'),
    '- ~1 ~1 ~2',
  ],
  [
    'a remark frees two steps',
    list('Add the queue', 'Build the API', 'Build the dashboard (in parallel with step 2)', 'Connect them'),
    '- ~1 ~1 ~2,3',
  ],
  ['work about parallelism is no remark', list('Add the queue', 'Fetch pages in parallel'), '- ~1'],
  [
    '[P] tasks on one file still wait',
    '- [ ] T1 [P] Add users to db.py\n- [ ] T2 [P] Add teams to db.py\n- [ ] T3 [P] Build page.tsx',
    '- ~1 -',
  ],
  ['"none" is an answer', `${list('Add the queue', 'Build the dashboard')}\n   - Depends on: none`, '- -'],
  [
    'listed waves run one after another',
    '- [ ] T1 Add a\n- [ ] T2 Add b\n- [ ] T3 Add c\n## Order\n- Wave 1: T1, T2\n- Wave 2: T3',
    '- - ~1,2',
  ],
  [
    'an inferred link gives way to a stated one',
    list('Add the page (after step 3)', 'Add the menu', 'Add the API'),
    '<3 ~1 -',
  ],
])('%s', (_, plan, expected) => expect(order(plan)).toBe(expected));

test('prerequisites mentioned in passing do not free the tasks that mention none', () => {
  const plan = '1. Add users\n2. Add teams once 1 is done\n3. Add posts\n4. Add feeds after 2 and 3';
  expect(split(plan).cards[2].links).toMatchObject([{ key: '2', inferred: true }]);
});

test('a prerequisite that cannot be read does not leave its task free', () => {
  const plan =
    '1. Add users\n2. Add teams\n   Needs: 1\n3. Add posts\n   Needs: 2\n4. Add feeds\n   Needs: the rest of the backend';
  expect(split(plan).cards[3].links).toMatchObject([{ key: '3', inferred: true }]);
});

test("a story's own checkpoint does not cut it off from the phases before it", () => {
  const plan =
    '## Phase 1: 準備\n- [ ] T1 型を追加\n## Phase 2: US1 検索\n- [ ] T2 画面を追加\n\nUS1完了後、検索できる';
  expect(split(plan).cards[1].links).toMatchObject([{ key: '1', inferred: true }]);
});

import { describe, expect, test } from 'vitest';
import { split } from '../fixtures/sketch';

const TITLES = ['Create the schema', 'Build the importer', 'Add the search page', 'Implement billing'];

/** The stated links as `waiting<prerequisites`. */
const stated = (text: string) =>
  split(text)
    .cards.map(
      ({ key, links }) =>
        `${key}<${links
          .filter((link) => !link.inferred)
          .map((link) => link.key)
          .sort()}`,
    )
    .filter((entry) => !entry.endsWith('<'))
    .join(' ');

const steps = (third: string, tail = '', name = (n: number) => `Step ${n}:`) =>
  `${TITLES.map((title, at) => `## ${name(at + 1)} ${title}\n${at === 2 ? third : ''}`).join('\n')}\n${tail}`;
const codes = (third: string, tail = '') => steps(third, tail, (n) => `T00${n}`);
const phases = (tail: string) =>
  `## Phase 1: Storage\n- [ ] T1 Create the schema\n- [ ] T2 Build the importer\n## Phase 2: Interface\n- [ ] T3 Add the search page\n## Phase 3: Payments\n- [ ] T4 Implement billing\n## Dependencies\n${tail}`;

describe('in the task', () => {
  test.each([
    ['**Depends on:** Step 1', '3<1'],
    ['- Dependencies: 1, 2', '3<1,2'],
    ['_Depends: 1_', '3<1'],
    ['Prerequisites: Steps 1-2', '3<1,2'],
    ['Blocked by: #2', '3<2'],
    ['Priority: high | Depends on: Step 2 | Estimate: 1 day', '3<2'],
    ['**Depends on**\n- Step 1 (the 4 tables)\n- Step 2', '3<1,2'],
    ['### Dependencies\n- Step 2 must be complete', '3<2'],
    ['| Item | Value |\n|---|---|\n| Priority | High |\n| Depends on | Step 1 |', '3<1'],
    ['Depends on: Step 1 (can run in parallel with Step 2)', '3<1'],
    ['Depends on: the importer', '3<2'],
    ['Depends on: previous step', '3<2'],
    ['Depends on: all previous steps', '3<1,2'],
    ['Blocks: Step 4', '4<3'],
    ['Blocks: all', '4<3'],
    ['Start once "Build the importer" is done.', '3<2'],
    ['Search the rows ← Step 1', '3<1'],
    ['Depends on: 1 / Blocks: 4', '3<1 4<3'],
    ['Do this after step 2.', '3<2'],
    ['Once steps 1 and 2 are done, add the page.', '3<1,2'],
    ['After completing Step 1, add the page (see step 4).', '3<1'],
    ['This needs the tables from step 1.', '3<1'],
    ['Cannot start until step 2 is merged.', '3<2'],
    ["Don't start before step 2 lands.", '3<2'],
    ['This must be finished before step 4.', '4<3'],
    ['Step 1 must be completed first.', '3<1'],
    ['依存: ステップ１、ステップ２', '3<1,2'],
    ['前提：Step 2 完了', '3<2'],
    ['【前提】ステップ1', '3<1'],
    ['ステップ2が終わってから着手します。', '3<2'],
    ['Step 1とStep 2の完了後に実施', '3<1,2'],
    ['※ ステップ1に依存', '3<1'],
    ['1と2が終わったら始める', '3<1,2'],
    ['※ ②ができていないと進められません', '3<2'],
    ['①②が揃ってから実施', '3<1,2'],
    ['Step 1 以降いつでも', '3<1'],
    ['ステップ4の前に済ませる', '4<3'],
  ])('%j', (line, links) => expect(stated(steps(line))).toBe(links));

  test.each([
    '_Requirements: 1.1, 2_',
    '要件: 1, 2',
    'Dependencies: Node 2, express 4',
    'Give up after 2 retries.',
    'Requires 2 replicas.',
    '2秒後に再試行する',
    'This does not depend on step 2.',
    'ステップ2には依存しない',
    'Depends on: none (can run alongside step 2)',
    'See step 1 for the tables.',
    'The status goes 1 → 2.',
    '```\nafter step 1\n```',
  ])('%j states nothing', (line) => expect(stated(steps(line))).toBe(''));

  test.each([
    'T001〜002',
    'T001-T002',
    'T001–T002',
    'T001..T002',
    'T001 through T002',
    'T001/T002',
    '[T001, T002]',
    'T1 + T2',
  ])('ids written as %s', (ids) => expect(stated(codes(`Deps: ${ids}`))).toBe('3<1,2'));
});

describe('in a section of their own', () => {
  test.each([
    ['- T003 depends on T001 and T002', '3<1,2'],
    ['- T002 depends on T001, and T004 depends on T003', '2<1 4<3'],
    ['- T001 blocks T002, T003', '2<1 3<1'],
    ['- Schema (T001) before the pages (T003-T004)', '3<1 4<1'],
    ['- T001 must be completed before T004', '4<1'],
    ['- After T001, T002 and T003 can run in parallel', '2<1 3<1'],
    ['- T004: T002, T003', '4<2,3'],
    ['- T001は全ての前提条件', '2<1 3<1 4<1'],
    ['- T002 waits on T001 — T003, T004 after T002', '2<1 3<2 4<2'],
    ['- T004 has a dependency on T002, and no dependency on T003', '4<2'],
    ['```\n  T001\n   │\n   ├───────┐\n   ▼       ▼\n  T002    T003\n   │\n   ▼\n  T004\n```', '2<1 3<1 4<2'],
    ['```\nT001    T002\n  ↓       ↓\nT003    T004\n```', '3<1 4<2'],
    ['- Setup (T001) before everything', '2<1 3<1 4<1'],
    ['- T004 depends on all other tasks', '4<1,2,3'],
    ['| ID | Depends on (ids) |\n|---|---|\n| T004 | T001 |', '4<1'],
    [
      '```json\n{"waves": [\n{"id": 0, "tasks": ["T001", "T002"]},\n{"id": 1, "tasks": ["T003"]}]}\n```',
      '3<1,2',
    ],
    ['- Wave 1: T001, T002\n- Wave 2: T003, T004', ''],
    ['- T004 depends on T001\n\nT003 → T004', '4<1'],
    ['- T001 must be completed before any other tasks.', '2<1 3<1 4<1'],
    ['- T001 is a prerequisite for all other development sub-tasks', '2<1 3<1 4<1'],
    ['- T001 must be finished first', '2<1 3<1 4<1'],
    ['- T004 は最後に実行', '4<1,2,3'],
    ['- T004はすべての実装タスク完了後', '4<1,2,3'],
    ['- T002-T004 are sequential', '3<2 4<3'],
    ['All tasks must be done in order.', '2<1 3<2 4<3'],
    ['T002 depends on T001. T004 depends on all prior tasks.', '2<1 4<2,3'],
    ['T002 and T003 run side by side. T004 depends on both.', '4<2,3'],
    ['- T003 は T002 の `open_store`/`close_store` に依存', '3<2'],
    ['- [T004] depends on [T002, T003]', '4<2,3'],
    [
      '```\n┌──────┐\n│ T001 │\n└──┬───┘\n   ├─────────┐\n   ▼         ▼\n┌──────┐  ┌──────┐\n│ T002 │  │ T003 │\n└──────┘  └──────┘\n```',
      '2<1 3<1',
    ],
    ['```\nT003 (検索) → T002 完了後\n```', '3<2'],
    ['- T004 は T002 主要部分完了後', '4<2'],
    ['T002 and T003 can run at the same time, but both need T001.', '2<1 3<1'],
    ['- T004 can start any time, but is best after T002', ''],
    ['```\nT003\n ↓\nT002\n ↓\nT001\n```', '1<2 2<3'],
    ['- T001 gates T003', '3<1'],
    ['- T001 → T002. T003 is independent. T002 → T004.', '2<1 4<2'],
    ['Recommended order: T002 → T001 → T004', ''],
    ['1. T002: Build the importer\n2. T001: Create the schema', ''],
    ['- Wave 1: T001, T002\n- Wave 2 (after Wave 1): T003', '3<1,2'],
    ['```\nT002 (needs T001)\nT003 ← depends on T001 ──┐\nT004: T002, T003\n```', '2<1 3<1 4<2,3'],
    ['```\nT001 → T002\n  → T003\n```', '2<1 3<2'],
    ['```\nT001 (schema)\n|--> T002\n|    |--> T004\n|--> T003\n```', '2<1 3<1 4<2'],
    ['```\nT001 ─┬─ T002 ─┐\n      │         ├─ T004\n      └─ T003 ─┘\n```', '2<1 3<1 4<2,3'],
    [
      '```\nT001 (a) ──┐\nT002 (b) ────┼── T003\n                  │\n                  ▼\n             T004\n```',
      '3<1,2 4<3',
    ],
    ['```\nT001（スキーマ）──┐\nT002（取込）──┤\n               ▼\nT003（検索）\n```', '3<1,2'],
    ['```\nT001 ─┐\nT002 ─┼── (independent)\nT003 ─┘\n\nT003 ──► T004\n```', '4<3'],
    ['- T003 (search)\n  - Depends on: T001', '3<1'],
    ['- T002、T003 は T001 に依存', '2<1 3<1'],
    ['- T001 完了後に T004 を開始', '4<1'],
    ['T001 → T002, T003 → T004', '2<1 3<1 4<2,3'],
    ['T004 ← T001, T002', '4<1,2'],
    ['T003 -> T001\nT004 -> T002', '3<1 4<2'],
    ['```\nT001\n├── T002\n│   └── T004\n└── T003\n```', '2<1 3<1 4<2'],
    ['```\nT001 (schema)\n  ↓\nT002, T003\n  ↓\nT004\n```', '2<1 3<1 4<2,3'],
    ['```\nT001 ──┬──> T002 ──> T004\n       └──> T003\n```', '2<1 3<1 4<2'],
    ['```\nT001 ──┐\nT002 ──┴──> T003\n```', '3<1,2'],
    ['| Task | Depends on | Blocks |\n|---|---|---|\n| T002 | T001 | T004 |\n| T003 | - | |', '2<1 4<2'],
    ['```mermaid\ngraph LR\nT001 --> T002 & T003; T003 -- then --> T004\n```', '2<1 3<1 4<3'],
    ['```mermaid\ngraph LR\nBrowser --> Gateway --> B[Importer] --> S[(Schema)]\nGateway --> Cache\n```', ''],
  ])('%j', (tail, links) => expect(stated(codes('', `## Dependencies\n${tail}`))).toBe(links));

  test.each([
    ['- Phase 2 depends on Phase 1', '3<1,2'],
    ['- Phases 2-3 require Phase 1', '3<1,2 4<1,2'],
    ['- **Payments**: after Interface', '4<3'],
    ['- Phase 3 can start once T1 is done', '4<1'],
    ['- フェーズ2はフェーズ1の完了後', '3<1,2'],
    ['- Phase 1 blocks all other phases', '3<1,2 4<1,2'],
    ['- **Interface（フェーズ2）**: Storageフェーズの完了に依存', '3<1,2'],
    ['- **Phase 3**: Phase 1, 2 完了後に開始可能', '4<1,2,3'],
    ['- **Phase 2 (Interface)** → depends on Phase 1 (Storage)', '3<1,2'],
    ['1. **Phase 1** must complete before **Phase 3** can begin', '4<1,2'],
    ['Phase 1 (Storage) → Phase 2 (Interface) → Phase 3', '3<1,2 4<3'],
    ['```\nPhase 1\n├── T1\n└── T2\n↓\nPhase 2\n└── T3\n```', '3<1,2'],
    ['Phase 1 (T1 → T2) → Phase 3', '2<1 4<2'],
    ['Storage → Interface', '3<1,2'],
    ['```mermaid\ngraph TD\nA[Phase 1: x] --> B[Phase 3<br/>y]\n```', '4<1,2'],
    ['Phase 1 → Phase 2 → Phase 3', '3<1,2 4<3'],
    ['- Each phase depends on the previous phase', '3<1,2 4<3'],
    ['| Phase | Depends on |\n|---|---|\n| Phase 3 | Phase 1 |', '4<1,2'],
  ])('between phases: %j', (tail, links) => expect(stated(phases(tail))).toBe(links));
});

test('a number that starts again in each phase means the one in the same phase', () => {
  const plan =
    '## Phase 1\n1. Add users\n2. Add teams\n## Phase 2\n1. Add posts\n2. Add likes (after 1)\n3. Add feeds\n   - Depends on: Phase 1 step 2';
  expect(stated(plan)).toBe('4<3 5<2');
});

test.each([
  [
    'ids in a field',
    '- [ ] Add users\n  - Issue: #71\n- [ ] Add teams\n  - Issue: #72\n- [ ] Add posts\n  - Depends on: #71, #72',
  ],
  ['ids of two parts', '## M1-T1 Add users\n## M1-T2 Add teams\n## M2-T1 Add posts\nNeeds: M1-T1, M1-T2'],
  [
    'T1 for Task 1',
    '## Task 1: Add users\n## Task 2: Add teams\n## Task 3: Add posts\n## Order\nT1, T2 → T3',
  ],
  ['letters', '## A. Add users\n## B. Add teams\n## C. Add posts\n前提：A・B'],
  [
    'names',
    '| ID | Task | Needs |\n|-|-|-|\n| db-a | Add users | |\n| db-b | Add teams | |\n| web | Add posts | db-a, db-b |',
  ],
  [
    'lines that lost their bullets',
    'Task 1: Add users\nTask 2: Add teams\nTask 3: Add posts\nDependencies\nTask 1\nTask 2',
  ],
])('prerequisites given as %s', (_, plan) => expect(stated(plan)).toBe('3<1,2'));

test.each([
  steps('', 'By the month.\n\n**Dependencies:** Steps 2-3 depend on 1. Step 4 depends on 3.'),
  'タスク1：表\nタスク2：取込\nタスク3：検索\nタスク4：請求\nBy the month.\n【依存関係】\n1 → 2, 3\n4は3の後',
])('a closing note on the order of all is no field of the last task (%#)', (plan) => {
  expect(stated(plan)).toBe('2<1 3<1 4<3');
  expect(split(plan).cards[3].body).toBe('By the month.');
});

test('an arrow to a range leaves the order within it to inference', () => {
  const { cards } = split(codes('', '## Order\nT001 → T002-T004'));
  expect(cards[3].links.map(({ key, inferred }) => [key, inferred])).toEqual([
    ['1', false],
    ['3', true],
  ]);
});

test('steps said to run side by side within a chain still wait for the rest of it', () => {
  const { cards } = split(steps('', '## Suggested order\n1 → (2 + 3 in parallel) → 4'));
  expect(cards.map(({ links }) => links.map(({ key }) => key).join())).toEqual(['', '1', '1', '2,3']);
});

test('"2.x" is every task of 2', () => {
  const plan =
    '- [ ] 1.1 Add users\n- [ ] 1.2 Add teams\n- [ ] 2.1 Add posts\n## Order\nTask 2.x needs task 1.x';
  expect(stated(plan)).toBe('3<1,2');
});

test('a link shows the words that state it', () => {
  expect(split(steps('- **Depends on:** Step 1')).cards[2].links).toEqual([
    { key: '1', inferred: false, evidence: 'Depends on: Step 1' },
  ]);
});

test('a stated cycle is shown, and the link that closes it is left out', () => {
  const draft = split('1. Add users (depends on 2)\n2. Add teams (depends on 1)');
  expect(draft.cards.map((card) => card.links.map((link) => link.key))).toEqual([['2'], []]);
  expect(draft.problems).toEqual([{ kind: 'cycle', key: '2', evidence: '2. Add teams (depends on 1)' }]);
});

test('an unknown id is shown, and the known ones beside it are linked', () => {
  const plan = codes('Depends on: T001, T042');
  expect(stated(plan)).toBe('3<1');
  expect(split(plan).problems).toEqual([
    { kind: 'unknown-reference', key: '3', evidence: 'Depends on: T001, T042' },
  ]);
});

test('a task whose prerequisites are all unknown still waits for what is inferred', () => {
  expect(split(codes('Depends on: T042')).cards[2].links).toMatchObject([{ key: '2', inferred: true }]);
});

describe('more than 20 prerequisites', () => {
  const plan = (tag: string) =>
    `## Phase 1: Locales\n${Array.from({ length: 30 }, (_, n) => `- [ ] T${n + 1} ${tag} Add locale ${n}`).join('\n')}\n## Phase 2: Picker (after Phase 1)\n- [ ] T31 Build the picker`;
  const ancestorsOfLast = ({ cards }) => {
    const found = new Set(cards.at(-1).links.map((link) => link.key));
    for (const key of found)
      for (const link of cards.find((card) => card.key === key).links) found.add(link.key);
    return found.size;
  };

  test('links that others imply are dropped without a word', () => {
    const draft = split(plan(''));
    expect([draft.cards[30].links.length, ancestorsOfLast(draft), draft.problems]).toEqual([20, 30, []]);
  });

  test('where none is implied the surplus is queued, so that no order is lost, and that is shown', () => {
    const draft = split(plan('[P]'));
    expect([draft.cards[30].links.length, ancestorsOfLast(draft)]).toEqual([20, 30]);
    expect(draft.problems).toMatchObject([{ kind: 'too-many-prerequisites', key: '31' }]);
  });
});

test.each([
  ['1. At once: #1\n2. After #3: #4\n3. Gradually: #1 and #2', '4<3'],
  ['1. すぐに: #1\n2. #3完了後: #4', '4<3'],
  ['1. #3 → #4\n2. #1 → #3', '3<1 4<3'],
  ['3. Search: #1\n4. Billing: #2', '3<1 4<2'],
])('the numbers that count the lines of an order are not tasks: %j', (order, links) => {
  const text = steps('', `## Execution order\n${order}`, (n) => `Issue #${n}:`);
  expect([stated(text), split(text).problems]).toEqual([links, []]);
});

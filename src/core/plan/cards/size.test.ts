import { expect, test } from 'vitest';
import { assertSound, fixture, sketch, split } from '../fixtures/sketch';

const SMALL_STEPS = `1. Investigate how orders are archived
2. Add an archivedAt field to Order
3. Add an archive method that sets it
4. Wire the route
5. Build the archive page with filters and paging
6. Write tests for archiving`;

test('a run of small steps becomes one card, in their place in the order', () => {
  const draft = split(SMALL_STEPS, false);
  expect(sketch(draft)).toEqual([
    'Investigate how orders are archived',
    'Add an archivedAt field to Order + Add an archive method that sets it + Wire the route ~1',
    'Build the archive page with filters and paging ~2',
    'Write tests for archiving ~3',
  ]);
  expect(draft.cards[1]).toMatchObject({
    body: '- Add an archivedAt field to Order\n- Add an archive method that sets it\n- Wire the route',
    lines: [2, 4],
    flags: [{ kind: 'merged' }],
  });
  assertSound(draft);
});

test('small steps that fill a phase take its title', () => {
  const plan =
    '## Phase 1: 論理削除\n1. 削除フラグを追加する\n2. 削除メソッドを追加する\n## Phase 2: 画面\n1. ゴミ箱画面を作る';
  expect(sketch(split(plan, false))).toEqual(['論理削除', 'ゴミ箱画面を作る ~1']);
});

test.each([
  ['session-sized steps', fixture('chat-steps')],
  [
    'steps whose prerequisites the plan spells out',
    '1. Add a name field\n2. Add an age field (depends on 1)',
  ],
  ['a done step and an open one', '- [x] Add a name field\n- [ ] Add an age field'],
])('%s are not merged', (_, plan) => expect(split(plan, false)).toEqual(split(plan, true)));

test.each([
  ['Fix authentication', 'vague'],
  ['パフォーマンス改善', 'vague'],
  ['Rewrite the entire backend in Go', 'too-big'],
  ['Add login, billing, search, admin and reports, with exports', 'too-big'],
  ['Build reporting\n   - Estimate: 3 weeks', 'too-big'],
  [`Build reporting\n${'   - Add a chart\n'.repeat(10)}`, 'too-big'],
  ['Fix the redirect loop after sign-out', undefined],
  ['Fix authentication\n   - Done when: an expired token gives 401', undefined],
])('%j is flagged %s', (task, kind) => {
  expect(split(`1. Add a page\n2. ${task}`).cards[1].flags.map((flag) => flag.kind)).toEqual(
    kind ? [kind] : [],
  );
});

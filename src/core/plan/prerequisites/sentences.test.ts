import { expect, test } from 'vitest';
import { sketch, split } from '../fixtures/sketch';

const TASKS = '## Task 1: Schema\n## Task 2: Importer\n## Task 3: Search\n## Task 4: Billing\n';

/** Each card's stated prerequisites, or "-". */
const stated = (text: string) =>
  sketch(split(text))
    .map((line) => /<([\d,]+)/.exec(line)?.[1] ?? '-')
    .join(' ');

test.each([
  ['Start with Task 1. Then Tasks 2 and 3 in parallel, and finally Task 4.', '- 1 1 2,3'],
  ['まずタスク1、次にタスク2とタスク3、最後にタスク4を進めます。', '- 1 1 2,3'],
  ['I suggest Task 1, then Task 3.', '- - - -'],
  ['タスク2はタスク1に、タスク4はタスク3に依存', '- 1 - 3'],
  ['Task 2 sits on top of Task 1, and Task 4 is based on Task 3.', '- 1 - 3'],
  ['Task 3 can start as soon as Task 1 lands.', '- - 1 -'],
  ['タスク3はタスク2の完了が条件', '- - 2 -'],
  ['タスク3はタスク1を受けて行う', '- - 1 -'],
  ['Task 4 must be the final step.', '- - - 1,2,3'],
  ['1. **Task 3 next**. Builds on Task 1.', '- - 1 -'],
  ['- Task 4 (invoices) depends on\n  Task 2 (its rows).', '- - - 2'],
  ['- Tasks 2-3 depend on Task 1\n- Task 4 depends on all other tasks', '- 1 1 2,3'],
])('under "Order", %j', (sentence, links) => expect(stated(`${TASKS}## Order\n${sentence}`)).toBe(links));

test('each phase can say that its own tasks run in order', () => {
  const phase = (number: number, first: string, second: string) =>
    `## Phase ${number}\nThese tasks must be done in order:\n- [ ] ${first}\n- [ ] ${second}\n`;
  expect(stated(phase(1, 'Schema', 'Importer') + phase(2, 'Search', 'Billing'))).toBe('- 1 - 3');
});

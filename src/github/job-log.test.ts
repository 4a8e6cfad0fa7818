import { expect, test } from 'vitest';
import { failureIn } from './job-log';

const stamped = (lines) => lines.map((line) => `2025-01-01T00:00:00.0000000Z ${line}`);
const step = (command, ...printed) => [`##[group]Run ${command}`, '##[endgroup]', ...printed];
const EXIT = '##[error]Process completed with exit code 1.';

test('only the step that failed is kept, without colours, times or the clean-up', async () => {
  const log = [
    ...step('npm ci', 'added 3 packages'),
    ...step('npm test', '\u001b[31m✗ total\u001b[0m', '', '  expected 3, got 4', EXIT),
    'Post job cleanup.',
  ];
  expect(await failureIn(stamped(log))).toBe(`$ npm test\n✗ total\n  expected 3, got 4\n${EXIT}`);
});

test('a step that may fail does not hide the one that failed the job', async () => {
  const log = [...step('npm audit', EXIT), ...step('npm ci', 'fine'), ...step('npm test', 'broken', EXIT)];
  expect(await failureIn(stamped(log))).toBe(`$ npm audit\n${EXIT}\n\n$ npm test\nbroken\n${EXIT}`);
});

test("what a script prints in a group of its own is kept, though it looks like a step's header", async () => {
  const log = step('./ci.sh', '##[group]Run tests', 'broken', '##[endgroup]', EXIT);
  expect(await failureIn(stamped(log))).toContain(`broken\n${EXIT}`);
});

test('a long step keeps its command and its end, and says that it was cut', async () => {
  const noise = Array.from({ length: 5000 }, (_, n) => `${n} ${'x'.repeat(1000)}`);
  const failure = await failureIn(stamped(step('make', ...noise, 'the cause', EXIT, ...noise)));
  expect(failure).toMatch(/^\$ make\n…\n49\d\d x[^]*\n4999 x+…\nthe cause\n##\[error\].*$/);
  expect(failure.length).toBeLessThan(4000);
});

test('an error before any step is kept, as when an action cannot be found', async () => {
  const [first] = stamped(['##[error]Unable to resolve action']);
  expect(await failureIn([`\uFEFF${first}`])).toBe('##[error]Unable to resolve action');
});

test("GitHub's answer for a log that has expired is no failure", async () => {
  expect(await failureIn(['{"message":"Not Found"}'])).toBe('');
});

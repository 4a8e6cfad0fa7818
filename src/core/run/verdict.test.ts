import { expect, test } from 'vitest';
import { verdictOn } from './verdict';

const session = (answer, more = {}) => ({
  ending: 'answered',
  answer,
  looked: true,
  denied: [],
  usage: {},
  ...more,
});
const signal = (json) => `I stopped.\n\n\`\`\`junro\n${JSON.stringify(json)}\n\`\`\``;
const changed = { edits: true, changed: true };
const unchanged = { edits: true, changed: false };

test("changed files go to the checks, whatever the agent's word", () => {
  expect(verdictOn(session('All done, tests pass.'), changed)).toBeUndefined();
  expect(verdictOn(session("I can't confirm this from the information given."), changed)).toBeUndefined();
});

test("the agent's word alone never makes an editing card done", () => {
  expect(verdictOn(session('All done.'), unchanged)).toMatchObject({
    outcome: 'review',
    cause: { kind: 'no-diff' },
  });
});

test('a false premise carries its proposal, even after edits', () => {
  const answer = signal({
    outcome: 'premise_broken',
    reason: 'There is no users table.',
    first: [{ title: 'Add users' }],
  });
  expect(verdictOn(session(answer), changed)).toMatchObject({
    outcome: 'premise_broken',
    summary: 'There is no users table.',
    proposal: { first: [{ title: 'Add users', body: '' }], archive: false },
  });
});

test('a false premise with only a reason proposes nothing', () => {
  const answer = signal({ outcome: 'premise_broken', reason: 'There is no users table.' });
  expect(verdictOn(session(answer), changed)).toEqual({
    outcome: 'premise_broken',
    summary: 'There is no users table.',
  });
});

test('an agent that changed nothing after a refused command lacked the permission', () => {
  expect(verdictOn(session('Finished.', { denied: ['psql -l'] }), unchanged)).toMatchObject({
    outcome: 'no_means',
    cause: { kind: 'denied', command: 'psql -l' },
  });
});

test.each([
  [false, { outcome: 'never_looked' }],
  [undefined, { outcome: 'report_only', cause: { kind: 'unknown' } }],
])('"cannot determine" with looked = %s', (looked, end) => {
  expect(verdictOn(session('提示情報のみでは確認できません。', { looked }), unchanged)).toMatchObject(end);
});

test("an agent killed from outside was interrupted, which is not the agent's failure", () => {
  expect(verdictOn(session('', { ending: 'killed' }), changed).outcome).toBe('interrupted');
});

test('research with no answer has failed', () => {
  expect(verdictOn(session(' '), { edits: false, changed: false }).outcome).toBe('failed');
});

import { expect, test } from 'vitest';
import { judgeAnswer } from './judge-answer';

/** The end of the run or the setback. Undefined when the work goes on to the checks. */
function judge(...args) {
  const { end, back } = judgeAnswer(...args);
  return end ?? back;
}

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
  expect(judge(session('All done, tests pass.'), changed)).toBeUndefined();
  expect(judge(session("I can't confirm this from the information given."), changed)).toBeUndefined();
});

test("the agent's word alone never makes an editing card done", () => {
  expect(judge(session('All done.'), unchanged)).toMatchObject({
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
  expect(judge(session(answer), changed)).toMatchObject({
    outcome: 'premise_broken',
    summary: 'There is no users table.',
    proposal: { first: [{ title: 'Add users', body: '' }], archive: false },
  });
});

test('a false premise with only a reason proposes nothing', () => {
  const answer = signal({ outcome: 'premise_broken', reason: 'There is no users table.' });
  expect(judge(session(answer), changed)).toEqual({
    outcome: 'premise_broken',
    summary: 'There is no users table.',
  });
});

test('an agent that changed nothing after a refused command lacked the permission', () => {
  expect(judge(session('Finished.', { denied: ['psql -l'] }), unchanged)).toMatchObject({
    outcome: 'no_means',
    cause: { kind: 'denied', command: 'psql -l' },
  });
});

test.each([
  [false, { outcome: 'never_looked' }],
  [undefined, { outcome: 'report_only', cause: { kind: 'unknown' } }],
])('"cannot determine" with looked = %s', (looked, end) => {
  expect(judge(session('提示情報のみでは確認できません。', { looked }), unchanged)).toMatchObject(end);
});

test("an agent killed from outside was interrupted, which is not the agent's failure", () => {
  expect(judge(session('', { ending: 'killed' }), changed).outcome).toBe('interrupted');
});

test('research with no answer has failed', () => {
  expect(judge(session(' '), { edits: false, changed: false }).outcome).toBe('failed');
});

const DONE = '{"outcome": "done", "summary": "Sorted ``` by price."}';
const NO_MEANS = '{"outcome": "no_means", "missing": "psql"}';
const strict = { ...changed, blockRequired: true };

test.each([
  ['CRLF', `Did it.\r\n\`\`\`junro\r\n${DONE}\r\n\`\`\`\r\n`],
  ['capitals', `\`\`\` JUNRO\n${DONE.replace('done', 'Done')}\n\`\`\``],
  ['an indented fence of tildes', `  ~~~~junro\n  ${DONE}\n  ~~~~`],
  ['one line', `Did it. \`\`\`junro ${DONE}\`\`\``],
  ['no closing fence', `\`\`\`junro\n${DONE}`],
  ['no fence, as structured output', DONE],
  ['nulls', `{"outcome": "done", "summary": "Sorted.", "left": null, "question": null}`],
  ['an earlier block', `\`\`\`junro\n${NO_MEANS}\n\`\`\`\nFound it after all.\n\`\`\`junro\n${DONE}\n\`\`\``],
  ['a later mention', `\`\`\`junro\n${DONE}\n\`\`\`\nThat was my \`\`\`junro block.`],
])('a result is read with %s', (_, answer) => {
  expect(judge(session(answer), strict)).toBeUndefined();
});

test('the last block counts, whatever fence follows it', () => {
  const answer = `\`\`\`junro\n${NO_MEANS}\n\`\`\`\nRun this:\n\`\`\`sh\npsql -l\n\`\`\``;
  expect(judge(session(answer), changed)).toMatchObject({ outcome: 'no_means', cause: { detail: 'psql' } });
});

test.each([
  ['{"outcome": "done",', 'not valid JSON'],
  ['{"outcome": "finished"}', 'outcome'],
  ['{"outcome": "question", "question": " "}', 'question'],
  ['{"outcome": "done", "assumptions": 3}', 'assumptions'],
  ['', 'not valid JSON'],
])('the block %j goes back to its author with the reason', (json, reason) => {
  expect(judge(session(`Did it.\n\`\`\`junro\n${json}\n\`\`\``), changed)).toEqual({
    kind: 'no-result',
    detail: expect.stringContaining(reason),
  });
});

test('only a built-in agent is asked again for a missing block', () => {
  expect(judge(session('Did it.'), strict)).toEqual({ kind: 'no-result' });
  expect(judge(session('Did it.'), changed)).toBeUndefined();
});

test.each([
  'I could not finish the validation',
  "Added the form. I wasn't able to complete the second half.",
  'I have not finished the tests.',
  'フォームを追加しました。検証は完了できませんでした。',
])('prose that admits %j does not go to the checks', (answer) => {
  expect(judge(session(answer), changed)).toMatchObject({ kind: 'partial' });
});

test.each([
  'Fixed the bug where uploads could not finish.',
  "Added the form. I couldn't run it in a browser.",
])('prose such as %j goes to the checks', (answer) => {
  expect(judge(session(answer), changed)).toBeUndefined();
});

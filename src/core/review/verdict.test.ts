import { expect, test } from 'vitest';
import { objectionsIn, readVerdict } from './verdict';

const met = (n) => ({ n, met: true, evidence: `a.ts:${n}` });
const read = (conditions, findings = []) =>
  readVerdict(JSON.stringify({ outcome: 'reviewed', conditions, findings }), ['Sort', 'Tested']);

test('a verdict is put in the order of the conditions, with their texts', () => {
  expect(read([met(2), met(1), met(7)])).toEqual({
    conditions: [
      { text: 'Sort', met: true, evidence: 'a.ts:1' },
      { text: 'Tested', met: true, evidence: 'a.ts:2' },
    ],
    findings: [],
  });
});

test.each([
  [[met(1)], 'condition 2'],
  [[met(1), met(1)], 'condition 2'],
  [[], 'condition 1'],
  [[{ n: 0, met: false }, met(1), met(2)], 'no condition 0'],
  [[met(1), { n: 2, met: true, evidence: ' ' }], 'no evidence for condition 2'],
  [[met(1), { n: 2, met: 'yes' }], 'conditions.1.met'],
])('%j is no verdict', (conditions, problem) => {
  expect(read(conditions).problem).toContain(problem);
});

test.each(['', 'Looks good to me!', '```junro\n{"outcome": "done"}\n```'])('%j is no verdict', (answer) => {
  expect(readVerdict(answer, ['Sort'])).toHaveProperty('problem');
});

test('what an answer lacks is data, so that the person reads it in their language', () => {
  expect(readVerdict('Fine.', ['Sort'])).toMatchObject({ lack: 'block' });
  expect(read([met(1)])).toMatchObject({ lack: 'judgement', items: ['Tested'] });
  expect(read([met(1), { n: 2, met: true }])).toMatchObject({ lack: 'evidence', items: ['Tested'] });
});

test('a condition that is judged both ways is not met', () => {
  expect(objectionsIn(read([met(1), met(2), { n: 1, met: false, evidence: 'Only ascending' }]))).toEqual([
    'Sort — Only ascending',
  ]);
});

test('a finding blocks in any shape, unless it says that it does not', () => {
  const findings = ['Drops rows', { summary: 'Off by one' }, { text: 'Slow', blocking: false }];
  expect(objectionsIn(read([met(1), met(2)], findings))).toEqual(['Drops rows', 'Off by one']);
});

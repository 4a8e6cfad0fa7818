import { expect, test } from 'vitest';
import { wordStep } from './run';

test.for([
  ['landing', { place: 1 }, 'landing'],
  ['landing', { place: 1, aboard: true }, 'number 1 in the train, running the checks for all'],
  ['queued', { place: 2, aboard: true }, 'number 2 in the train, being checked with sh1'],
  ['queued', { place: 3 }, 'number 3 to land, waiting for sh1'],
])('a run that is %s with the ticket %j reads "%s"', ([step, marks, words]) => {
  const ticket = { commit: 'c', number: 1, behind: 'sh1', ...marks };
  expect(wordStep({ step, attempt: 1, attempts: 1, ticket })).toBe(words);
});

import { expect, test } from 'vitest';
import { FromFar } from './messages';

const HUGE = 'x'.repeat(1e6);
const commit = 'a'.repeat(40);
const event = (event) => ({ type: 'event', event });
const result = (outcome) => ({ type: 'result', outcome });
const session = (fields) =>
  result({ kind: 'session', session: { ending: 'answered', answer: '', denied: [], usage: {}, ...fields } });
const checked = (fields) =>
  result({ kind: 'checked', commit, checks: [], failures: [], generated: [], ...fields });

test.each([
  ['an event', event({ type: 'failure', kind: 'other', message: HUGE }), 8000],
  ['a log entry', { type: 'log', entry: { type: 'command', command: HUGE } }, 8000],
  ['a wait', { type: 'wait', check: HUGE }, 200],
  ['an answer', session({ answer: HUGE }), 256 * 1024],
  ['a failure', session({ failure: { kind: 'auth', message: HUGE } }), 2000],
  ['a refused command', session({ denied: [HUGE] }), 2000],
  ['a refused edit', session({ deniedEdits: [HUGE] }), 2000],
  ["a check's output", checked({ failures: [{ kind: 'checks', command: 'c', detail: HUGE }] }), 40_000],
  ["a set-up's output", result({ kind: 'setup-failed', detail: HUGE }), 40_000],
  ['a refusal', result({ kind: 'refused', detail: HUGE }), 2000],
])('long text in %s is cut', (_, message, length) => {
  expect(/x{9,}/.exec(JSON.stringify(FromFar.parse(message)))[0]).toHaveLength(length);
});

test.each([
  ['a negative cost', session({ usage: { costUsd: -1 } })],
  ['a negative estimate', event({ type: 'usage', usage: { costUsd: -1 }, estimated: true })],
  ['a figure that would overflow a total', event({ type: 'usage', usage: { tokens: 1e308 } })],
  ['a path outside the folder', checked({ generated: ['a/../../b'] })],
  ['too many paths', checked({ generated: Array(2001).fill('a') })],
  ['a step of the run', { type: 'log', entry: { type: 'step', step: 'landing', attempt: 1, attempts: 1 } }],
  ['a commit that is an option', { type: 'work', commit: '--all' }],
])('%s is refused', (_, message) => {
  expect(FromFar.safeParse(message).success).toBe(false);
});

test('a sign-in command, a session id and an impossible reset time are dropped', () => {
  const failure = { kind: 'quota', message: '' };
  const said = {
    agent: { name: 'a', signIn: 'b' },
    sessionId: 'c',
    failure: { ...failure, resetsAt: 1e300 },
  };
  expect(FromFar.parse(session(said))).toEqual(session({ failure }));
});

import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { judgeAnswer } from '../../core/run/judge-answer';
import type { Invocation } from '../agent';
import { Transcript } from '../transcript';
import { claudeEvents } from './claude-events';
import { codexEvents } from './codex-events';
import { geminiEvents } from './gemini-events';

// The events and messages are those that the tested versions print against a mock service, less the unused fields.

const NOW = Date.parse('2026-12-30T12:00Z');
beforeAll(() => void vi.setSystemTime(NOW));
afterAll(() => void vi.useRealTimers());

function sessionOf(read: Invocation['read'], lines: object[]) {
  const transcript = new Transcript({ argv: [], showsTools: true, read });
  const events = lines.flatMap((line) => read(JSON.stringify(line)));
  for (const event of events) transcript.add(event);
  return { ...transcript.sumUp({ kind: 'exited', code: 0 }), events };
}

describe('Claude Code', () => {
  const claude = (...lines: object[]) => sessionOf(claudeEvents('/repo'), lines);
  const ending = (text: string, error?: string, status?: number) => [
    { type: 'assistant', error, message: { content: [{ type: 'text', text }] } },
    { type: 'result', subtype: 'success', is_error: !!status, api_error_status: status, result: text },
  ];
  const rejected = (rateLimitType?: string) => ({
    type: 'rate_limit_event',
    rate_limit_info: { status: 'rejected', resetsAt: 1798650000, rateLimitType },
  });
  const CAP = "You've hit your org's monthly spend limit · ask your admin to raise it";

  test.each([
    ['rate_limit', 'rate_limit', 429, 'API Error: Request rejected (429) · Number of request tokens…'],
    ['overloaded', 'server_error', 529, 'API Error: 529 Overloaded. This is a server-side issue'],
    ['auth', 'authentication_failed', 401, 'Failed to authenticate. API Error: 401 OAuth token has expired.'],
    ['billing', 'billing_error', 400, 'Credit balance is too low'],
    ['billing', 'oauth_org_not_allowed', 403, 'In words that are not known yet'],
    ['billing', 'invalid_request', 400, 'Your ANTHROPIC_API_KEY belongs to a disabled organization'],
    ['billing', 'unknown', 400, 'API Error: 400 You have reached your specified API usage limits.'],
    ['other', 'invalid_request', 400, 'Prompt is too long'],
  ])('%s: %s, %i', (kind, error, status, text) => {
    expect(claude(...ending(text, error, status)).failure).toEqual({
      kind,
      message: `${text} (HTTP ${status})`,
    });
  });

  test.each([
    ['as an error', ending("You've hit your 5-hour limit · resets 1:51am (UTC)", 'rate_limit', 429)],
    ['as a success with a code', ending('In words that are not known yet', 'rate_limit')],
    ['as a plain success', ending("You've hit your session limit · resets 11pm (Asia/Tokyo)")],
    ['when extra usage is capped too', ending(CAP, 'rate_limit', 429)],
  ])('a used-up window has its exact end, reported %s', (_, lines) => {
    const { failure } = claude(rejected('five_hour'), ...lines);
    expect(failure).toMatchObject({ kind: 'quota', resetsAt: 1798650000_000 });
  });

  test('a spend cap with no window needs the person', () => {
    expect(claude(rejected(), ...ending(CAP, 'rate_limit', 429)).failure?.kind).toBe('billing');
  });

  test('work that extra usage paid for is an answer, even about limits', () => {
    expect(claude(rejected('five_hour'), ...ending('It now retries on HTTP 429.')).ending).toBe('answered');
  });

  test.each([true, false])('a refused edit is told once (with its own event: %s)', (told) => {
    const call = { type: 'tool_use', id: 'a', name: 'Write', input: { file_path: '/repo/.npmrc' } };
    const { events, denied, deniedEdits } = claude(
      { type: 'assistant', message: { content: [call] } },
      told ? { type: 'system', subtype: 'permission_denied', tool_use_id: 'a' } : {},
      { type: 'result', result: 'Done.', permission_denials: [{ tool_use_id: 'a' }] },
    );
    expect({ denied, deniedEdits }).toEqual({ denied: [], deniedEdits: ['.npmrc'] });
    expect(events.filter(({ type }) => type === 'denied-edit')).toHaveLength(1);
  });

  test('each reply is estimated once, until the result gives the true cost', () => {
    const usage = { input_tokens: 100_000, cache_read_input_tokens: 1_000_000, output_tokens: 0 };
    const reply = (id: string, text = '') => ({
      type: 'assistant',
      message: { id, model: 'claude-sonnet-4-5', usage, content: [{ type: 'text', text }] },
    });
    const replies = [reply('a'), reply('a', 'x'.repeat(30_000)), reply('b')];
    expect(claude(...replies).usage).toMatchObject({ turns: 2, costUsd: expect.closeTo(0.6 + 0.15 + 0.6) });
    expect(claude(...replies, { type: 'result', total_cost_usd: 1 }).usage.costUsd).toBe(1);
  });
});

test.each([
  [
    'quota',
    'You’ve hit your usage limit. Visit https://chatgpt.com/settings/usage to purchase more credits or try again at Jan 2nd, 2027 1:11 PM.',
    Date.parse('2027-01-02T13:12'),
  ],
  ['billing', 'You hit your spend cap set by the owner of your workspace.', undefined],
  [
    'billing',
    'To use Codex with your ChatGPT plan, upgrade to Plus: https://chatgpt.com/explore/plus.',
    undefined,
  ],
  ['billing', 'Quota exceeded. Check your plan and billing details.', undefined],
  ['overloaded', 'Selected model is at capacity. Please try a different model.', undefined],
  ['overloaded', 'We’re currently experiencing high demand, which may cause temporary errors.', undefined],
])('Codex: %s: %s', (kind, message, resetsAt) => {
  const { failure } = sessionOf(codexEvents('/repo'), [{ type: 'turn.failed', error: { message } }]);
  expect(failure).toEqual({ kind, message, resetsAt });
});

describe('Gemini CLI', () => {
  const gemini = (...lines: object[]) => sessionOf(geminiEvents('/repo').read, lines);
  const EXCEEDED = 'You exceeded your current quota, please check your plan and billing details.';
  const warning = { type: 'error', severity: 'warning', message: 'Loop detected, stopping execution' };
  const said = { type: 'message', role: 'assistant', content: 'Done.' };
  const success = { type: 'result', status: 'success' };

  test.each([
    ['quota', 'You have exhausted your daily quota on this model.', Date.parse('2026-12-31T08:00Z')],
    [
      'quota',
      'You have exhausted your capacity on this model. Your quota will reset after 2h.',
      NOW + 7_200_000,
    ],
    ['rate_limit', `${EXCEEDED} Please retry in 34.5s.\nSuggested retry after 34s.`, NOW + 34_500],
    ['billing', `${EXCEEDED} limit: 0. Please retry in 3s.`, undefined],
    ['overloaded', 'The model is overloaded. Please try again later.', undefined],
  ])('%s: %s', (kind, text, resetsAt) => {
    const message = `[API Error: ${text}]`;
    const { failure } = gemini({
      type: 'result',
      status: 'error',
      error: { message: message + '\nPlease wait and try again later.' },
    });
    expect(failure).toEqual({ kind, message, resetsAt });
  });

  test('its exit code tells of a fault that its message does not', () => {
    const transcript = new Transcript({ argv: [], showsTools: true, ...geminiEvents('/repo') });
    transcript.add({ type: 'failure', kind: 'other', message: '[API Error: Try again.]' });
    expect(transcript.sumUp({ kind: 'exited', code: 247 }).failure?.kind).toBe('overloaded');
  });

  test('an account that it refuses needs the person', () => {
    const message = 'This client is no longer supported for Gemini Code Assist for individuals.';
    expect(
      geminiEvents('/repo').readStderr?.(`Error authenticating: IneligibleTierError: ${message}`),
    ).toEqual([{ type: 'failure', kind: 'billing', message }]);
  });

  test('a loop is a failed attempt, though its result says "success"', () => {
    const session = gemini(said, warning, success);
    expect(judgeAnswer(session, { edits: true, changed: true })).toEqual({
      back: { kind: 'partial', detail: warning.message },
    });
    expect(judgeAnswer(session, { edits: false, changed: false })).toMatchObject({
      end: { outcome: 'failed' },
    });
  });

  test('a warning that the model gets past is no failure', () => {
    expect(gemini(warning, said, success).ending).toBe('answered');
  });
});

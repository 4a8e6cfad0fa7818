import { expect, test } from 'vitest';
import { failureOfReply, parseReply } from './reply';

const NOW = Date.parse('2025-01-01T00:00:00Z');
const failure = (status, body, headers = {}) => failureOfReply('host', { status, headers, body }, NOW);

test('a reply is split at its first blank line', () => {
  expect(parseReply('HTTP/2.0 200 OK\nEtag: "a"\r\nRetry-After: 5\r\n\r\n{\n\n"a": 1}')).toEqual({
    status: 200,
    headers: { etag: '"a"', 'retry-after': '5' },
    body: { a: 1 },
  });
  expect(parseReply('')).toBeUndefined();
});

test('the last request that the rate limit allows is a success', () => {
  expect(failure(200, [], { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1' })).toBeUndefined();
});

test('the secondary rate limit lasts as long as GitHub says, or a minute', () => {
  expect(failure(429, undefined, { 'retry-after': '120' })).toMatchObject({
    limit: 'secondary',
    until: '2025-01-01T00:02:00.000Z',
  });
  expect(failure(403, { message: 'You have exceeded a secondary rate limit.' })).toMatchObject({
    limit: 'secondary',
    until: '2025-01-01T00:01:00.000Z',
  });
});

test('errors are quoted in each shape that GitHub gives them', () => {
  const errors = ['Plain.', { message: 'Worded.' }, { field: 'base', code: 'invalid' }];
  expect(failure(422, { message: 'Validation Failed', errors })).toMatchObject({
    kind: 'github-invalid',
    detail: 'Validation Failed: Plain.; Worded.; base invalid',
  });
});

test('part of an answer is not taken for the whole', () => {
  expect(failure(200, { data: { a: 1 }, errors: [{ message: 'Timed out' }] })).toMatchObject({
    kind: 'github-failed',
    detail: 'Timed out',
  });
});

test("a proxy's page gives its status", () => {
  expect(failure(502, undefined)).toMatchObject({ kind: 'github-failed', detail: 'HTTP 502' });
});

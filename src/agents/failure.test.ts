import { expect, test } from 'vitest';
import { classify } from './failure';

test.each([
  ['auth', 'Failed to authenticate. API Error: 401 {"type":"authentication_error"}'],
  ['auth', 'Not logged in · Please run /login'],
  ['auth', 'unexpected status 401 Unauthorized: Missing bearer'],
  ['auth', '[API Error: API key not valid. Please pass a valid API key.]'],
  ['quota', 'Credit balance is too low'],
  ['quota', "You've hit your usage limit. Try again at 3:00 AM."],
  ['quota', "You've hit your limit · resets 3am (HTTP 429)"],
  ['quota', 'Error code: 429 - You exceeded your current quota'],
  ['rate_limit', 'API Error: Request rejected (429)'],
  ['rate_limit', 'exceeded retry limit, last status: 429 Too Many Requests'],
  ['rate_limit', '{"error":{"code":429}}'],
  ['other', 'at run (agent.js:401:12)'],
  ['other', '429 tests passed, 401 skipped'],
  ['other', 'write failed: Disk quota exceeded'],
  ['other', 'Could not add the rate limit middleware'],
  ['other', 'API Error: 500 Internal server error'],
])('%s: %s', (kind, message) => {
  expect(classify(message)).toBe(kind);
});

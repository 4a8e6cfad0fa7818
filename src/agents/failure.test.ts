import { expect, test } from 'vitest';
import { classify, noticeEnding } from './failure';

test.each([
  ['auth', 'Failed to authenticate. API Error: 401 {"type":"authentication_error"}'],
  ['auth', 'Not logged in · Please run /login'],
  ['auth', 'unexpected status 401 Unauthorized: Missing bearer'],
  ['auth', '[API Error: API key not valid. Please pass a valid API key.]'],
  ['billing', 'Credit balance is too low'],
  ['quota', "You've hit your usage limit. Try again at 3:00 AM."],
  ['quota', "You've hit your limit · resets 3am (HTTP 429)"],
  ['billing', 'Error code: 429 - You exceeded your current quota'],
  ['rate_limit', 'API Error: Request rejected (429)'],
  ['rate_limit', 'exceeded retry limit, last status: 429 Too Many Requests'],
  ['rate_limit', '{"error":{"code":429}}'],
  ['quota', "You're out of usage credits · resets in 2h"],
  ['billing', "You've hit your org's monthly spend limit · ask your admin to raise it"],
  ['billing', "Claude Code can't use your Claude subscription, usually because your plan has ended"],
  ['auth', 'Your access token could not be refreshed. Please log out and sign in again.'],
  ['overloaded', 'API Error: Repeated 529 Overloaded errors'],
  ['overloaded', 'unexpected status 502 Bad Gateway'],
  ['other', 'Could not add the spend limit form'],
  ['other', 'at run (agent.js:401:12)'],
  ['other', '429 tests passed, 401 skipped'],
  ['other', 'write failed: Disk quota exceeded'],
  ['other', 'Could not add the rate limit middleware'],
  ['other', 'API Error: 500 Internal server error'],
])('%s: %s', (kind, message) => {
  expect(classify(message)).toBe(kind);
});

test.each([
  ['quota', "Edited a.ts.\r\nYou've hit your session limit · resets 11pm (Asia/Tokyo)\r\n"],
  ['quota', '\x1b[31mERROR:\x1b[0m You’ve hit your usage limit. Try again later.'],
  ['quota', '5-hour limit reached ∙ resets 5am'],
  ['billing', "You've hit your org's monthly spend limit · ask your admin to raise it"],
  ['overloaded', 'API Error: 529 Overloaded.'],
  [undefined, 'The client now waits after HTTP 429 Too Many Requests, and says "usage limit reached".'],
  [undefined, "You've hit your rate limit because the client never backs off."],
  [undefined, `The banner reads "You've hit your limit · resets 3am".`],
  [undefined, "It parses:\nYou've hit your limit · resets 3am\nThe tests pass."],
  [undefined, 'API Error: 404 is now shown as a toast.'],
])('an answer that ends in a notice of trouble (%s): %j', (kind, answer) => {
  expect(noticeEnding(answer)?.kind).toBe(kind);
});

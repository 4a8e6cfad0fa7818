import { expect, test } from 'vitest';
import { resetTimeIn } from './reset-time';

const WEDNESDAY = '2026-12-30T12:00:00Z';

test.each([
  ['resets 11pm (Asia/Tokyo)', '2026-12-30T14:00Z'],
  ['Resets １１ＰＭ （Asia/Tokyo）', '2026-12-30T14:00Z'],
  ['resets 12am (UTC)', '2026-12-31T00:00Z'],
  ['resets 12:30pm (UTC)', '2026-12-30T12:30Z'],
  ['resets 3:15am (Asia/Kolkata)', '2026-12-30T21:45Z'],
  ['resets at 17:00 (America/St_Johns)', '2026-12-30T20:30Z'],
  ['resets Mon 12:00am (UTC)', '2027-01-04T00:00Z'],
  ['resets Jan 3 at 9am (Europe/Paris)', '2027-01-03T08:00Z'],
  ['try again at Jan 2nd, 2027 1:11 PM.', '2027-01-02T13:11'],
  ['Your quota will reset after 2h3m4s.', '2026-12-30T14:03:04Z'],
  ['Please retry in 34.5s.', '2026-12-30T12:00:34.500Z'],
  ['Try again in 2 days 3 hours 1 minute.', '2027-01-01T15:01Z'],
])('%s', (message, time) => {
  expect(resetTimeIn(message, Date.parse(WEDNESDAY))).toBe(Date.parse(time));
});

test('a night in which the clocks change', () => {
  const evening = Date.parse('2027-03-13T23:00-05:00');
  expect(resetTimeIn('resets 4am (America/New_York)', evening)).toBe(Date.parse('2027-03-14T04:00-04:00'));
});

test.each(['try again later', 'resets 3 counters', 'resets 3am (Nowhere/Land)', 'resets 11:58am (UTC)'])(
  'no time, or one that has just passed: %s',
  (message) => expect(resetTimeIn(message, Date.parse(WEDNESDAY))).toBeUndefined(),
);

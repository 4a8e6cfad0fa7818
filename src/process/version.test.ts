import { expect, test } from 'vitest';
import { isOlder } from './version';

test.each([
  ['20.2.9', '20.3', true],
  ['9.11.0', '20.3', true],
  ['20.3.0', '20.3', false],
  ['20.20.2', '20.3', false],
  ['2.46.0.windows.1', '2.46', false],
  ['2.39.5 (Apple Git-154)', '2.46', true],
])('%s is older than %s: %s', (version, release, expected) => {
  expect(isOlder(version, release)).toBe(expected);
});

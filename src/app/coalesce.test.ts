import { expect, test } from 'vitest';
import { coalesce } from './coalesce';

test('calls made during a run share one later run, which sees what they changed', async () => {
  let value = 0;
  let release;
  const seen = [];
  const read = coalesce(async () => {
    seen.push(value);
    if (value === 0) await new Promise((resolve) => (release = resolve));
  });
  const first = read();
  await expect.poll(() => seen).toEqual([0]);
  const later = [1, 2, 3].map((next) => ((value = next), read()));
  release();
  await Promise.all([first, ...later]);
  expect(seen).toEqual([0, 3]);
});

test('a run that fails does not stop the next', async () => {
  let runs = 0;
  const read = coalesce(async () => {
    if (++runs === 1) throw new Error('torn');
  });
  await expect(read()).rejects.toThrow('torn');
  await read();
  expect(runs).toBe(2);
});

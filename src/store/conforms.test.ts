import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { conformsTo } from './conforms';

const Sample = z.looseObject({
  format: z.literal(1),
  name: z.string(),
  on: z.boolean().optional(),
  state: z.enum(['open', 'done']),
  slots: z.number().int().min(1),
  size: z.int(),
  lines: z.tuple([z.number(), z.number()]),
  tags: z.array(z.string()).max(2),
  after: z.array(z.string()).default([]),
  note: z.string().default('').optional(),
  readers: z.record(z.string(), z.number()),
  origins: z.array(
    z.discriminatedUnion('kind', [
      z.looseObject({ kind: z.literal('person') }),
      z.looseObject({ kind: z.literal('card'), id: z.string() }),
    ]),
  ),
});
const whole = {
  format: 1,
  name: 'shop',
  state: 'open',
  slots: 2,
  size: 3,
  lines: [1, 2],
  tags: ['a'],
  after: [],
  note: '',
  readers: { chat: 4 },
  origins: [
    { kind: 'person', later: true },
    { kind: 'card', id: 'sh1' },
  ],
  later: { field: 1 },
};
const conforms = conformsTo(Sample);

test('whole data conforms, with fields that the schema does not know', () => {
  expect(conforms(whole)).toBe(true);
});

test('data that lacks a default is left for zod to fill in', () => {
  expect(conforms({ ...whole, after: undefined })).toBe(false);
  expect(conforms({ ...whole, note: undefined })).toBe(false);
});

const pathsOf = (value, path = []) => [
  path,
  ...Object.entries(typeof value === 'object' ? value : {}).flatMap(([key, inner]) =>
    pathsOf(inner, [...path, key]),
  ),
];
const replaced = (value, [key, ...rest], other) =>
  key === undefined
    ? other
    : Object.assign(structuredClone(value), { [key]: replaced(value?.[key], rest, other) });

test('whatever is damaged, data conforms exactly when zod would hand it back unchanged', () => {
  const damage = fc.oneof(
    fc.constantFrom(undefined, null, 0, 1, 1.5, '', 'done', 'card', true, [], {}, [1, 2, 3], ['a', 'b', 'c']),
    fc.jsonValue({ maxDepth: 1 }),
  );
  fc.assert(
    fc.property(fc.constantFrom(...pathsOf(whole), ['on']), damage, (path, other) => {
      const json = JSON.parse(JSON.stringify(replaced(whole, path, other) ?? null));
      const { success, data } = Sample.safeParse(json);
      expect(conforms(json)).toBe(success && isDeepStrictEqual(data, json));
    }),
    { seed: 7, numRuns: 3000 },
  );
});

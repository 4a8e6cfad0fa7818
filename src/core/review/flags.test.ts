import { expect, test } from 'vitest';
import { flagsOf } from './flags';

const change = (path, growth = 1, status = 'modified') => ({ path, growth, status });

test('new packages are named, and a version that moved is not new', () => {
  const before = { dependencies: { a: '1' } };
  const after = { dependencies: { a: '2', b: '1' }, devDependencies: { c: '1' } };
  expect(flagsOf([change('web/package.json')], [{ path: 'web/package.json', before, after }])).toEqual([
    { kind: 'dependency', items: ['b', 'c'] },
  ]);
});

test.each([
  [change('Cargo.toml'), 'dependency'],
  [change('db/migrate/001_users.rb', 9, 'added'), 'migration'],
  [change('src/cart.test.ts', -4), 'removed-tests'],
  [change('go.mod', 0), undefined],
  [change('test/fixtures/seed.sql'), undefined],
  [change('src/cart.test.ts', 4), undefined],
])('%j is flagged as %s', (changed, kind) => {
  expect(flagsOf([changed], [])[0]?.kind).toBe(kind);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { criticalPath } from './critical-path';
import { boardOf } from './fixtures/boards';

const pathOf = (cards) => criticalPath(boardOf(cards).cards);

test('the critical path is the longest chain, whatever the rank order', () => {
  const cards = { ship: { after: ['docs', 'api'] }, docs: {}, api: { after: ['schema'] }, schema: {} };
  expect(pathOf(cards)).toEqual(['schema', 'api', 'ship']);
});

test('finished and deleted cards are not on it', () => {
  const cards = { a: { status: 'done' }, b: { after: ['a', 'gone'] }, c: { after: ['b'] } };
  expect(pathOf(cards)).toEqual(['b', 'c']);
});

test('cards that wait for nothing make no path', () => {
  expect(pathOf({ a: {}, b: {} })).toEqual([]);
});

test('a chain 10,000 deep does not overflow the stack', () => {
  const chain = Array.from({ length: 10_000 }, (_, n) => [`c${n}`, { after: [`c${n - 1}`] }]);
  expect(pathOf(Object.fromEntries(chain))).toHaveLength(10_000);
});

test('on any graph it is a real chain, and none is longer', () => {
  const graphs = fc.array(fc.array(fc.nat(), { maxLength: 4 }), { minLength: 1, maxLength: 25 });
  const holds = (picks, backwards) => {
    const after = picks.map((own, n) => (n === 0 ? [] : own.map((pick) => pick % n)));
    const depths = [];
    for (const own of after) depths.push(1 + Math.max(0, ...own.map((n) => depths[n])));
    const entries = after.map((own, n) => [`c${n}`, { after: own.map((each) => `c${each}`) }]);
    const cards = Object.fromEntries(backwards ? entries.reverse() : entries);
    const path = pathOf(cards);
    expect(Math.max(1, path.length)).toBe(Math.max(...depths));
    path.slice(1).forEach((id, n) => expect(cards[id].after).toContain(path[n]));
  };
  fc.assert(fc.property(graphs, fc.boolean(), holds), { seed: 1 });
});

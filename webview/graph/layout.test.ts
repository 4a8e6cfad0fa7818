import { expect, test } from 'vitest';
import { CARD, layOut } from './layout';
import { windowOf } from './reach';

const cardsOf = (count, after) =>
  Array.from({ length: count }, (_, n) => ({ id: `c${n}`, after: after(n).map((each) => `c${each}`) }));

test.each([
  ['separate plans', cardsOf(60, (n) => (n % 6 ? [n - 1 - (n % 6 > 2 ? 1 : 0)] : []))],
  [
    '20 prerequisites on each card',
    cardsOf(60, (n) => Array.from({ length: 20 }, (_, back) => n - 1 - back)),
  ],
  ['no links', cardsOf(30, () => [])],
])('with %s, every link is drawn downwards and no cards overlap', (_, cards) => {
  const { places, links } = layOut(cards);
  expect(links).toHaveLength(cards.flatMap(({ after }) => after.filter((id) => places.has(id))).length);
  expect(links.filter(({ id, after }) => places.get(id).y <= places.get(after).y)).toEqual([]);
  const all = [...places.values()];
  const overlap = (a, b) => a !== b && Math.abs(a.x - b.x) < CARD.width && Math.abs(a.y - b.y) < CARD.height;
  expect(all.filter((a) => all.some((b) => overlap(a, b)))).toEqual([]);
  expect(all).toHaveLength(cards.length);
});

test('of a chain 10,000 deep, the window holds the cards around its centre', () => {
  const shown = windowOf(
    cardsOf(10_000, (n) => [n - 1]),
    'c7000',
    5,
  );
  expect([...shown].sort()).toEqual(['c6998', 'c6999', 'c7000', 'c7001', 'c7002']);
});

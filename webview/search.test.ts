import { expect, test } from 'vitest';
import { matches } from './search';

const cards = [
  { id: 'pn12', title: 'Build step 7' },
  { id: 'pn20', title: 'Build step 12 after pn1' },
  { id: 'pn1', title: 'Write the guide' },
];

test.each([
  ['an exact id comes first, however it is typed', ' ＰＮ１ ', ['pn1', 'pn20', 'pn12']],
  ['a title with the whole phrase comes before scattered words', 'Step 12', ['pn20', 'pn12']],
  ['every word must occur', 'build guide', []],
])('%s', (_, query, ids) => {
  expect(matches(cards, query).map(({ id }) => id)).toEqual(ids);
});

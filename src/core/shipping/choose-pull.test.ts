import { expect, test } from 'vitest';
import { cardsOf } from '../board/board';
import { idsOf } from '../board/edits';
import { boardOf, refusalFrom } from '../board/fixtures/boards';
import { branchFor, choosePull } from './choose-pull';

const landed = (id, more = {}) => ({ id, outcome: 'landed', ...more });
const board = boardOf({
  schema: { runs: [landed('schema')] },
  api: { after: ['schema'], runs: [landed('api')] },
  page: { after: ['api'], runs: [landed('page')] },
  undone: { runs: [landed('undone', { reverted: 'abc' })] },
  feed: { runs: [landed('feed')] },
  redone: { runs: [landed('redone'), landed('again')] },
  fix: { pull: 'news', runs: [landed('fix')] },
  loose: { runs: [landed('loose')] },
});
const pull = (branch, cards) => ({ branch, cards, runs: cards });
const open = [pull('coupons', ['schema', 'undone']), pull('news', ['feed', 'redone'])];
const choose = (ids) => choosePull(board, open, cardsOf(board, ids.split(' ')));

test.each([
  ['a card goes to the pull request that has it', 'schema', 'coupons', 'schema'],
  ['or that has a prerequisite, however distant', 'page', 'coupons', 'page'],
  ['or that it was made for', 'fix', 'news', 'fix'],
  ['an unrelated card gets a new one', 'loose', undefined, 'loose'],
  ['unless it is named with a card that has one', 'feed loose', 'news', 'feed loose'],
  ['among several, a new card decides', 'schema feed api', 'coupons', 'api'],
  ['as does an undone one', 'undone feed', 'coupons', 'undone'],
  ['and one that landed again', 'schema redone', 'news', 'redone'],
  ['and an unrelated one', 'schema feed loose', undefined, 'loose'],
  ['with nothing to push, the newest answers', 'schema feed', 'news', ''],
])('%s', (_, asked, branch, cards) => {
  const choice = choose(asked);
  expect([choice.pull?.branch, idsOf(choice.cards).join(' ')]).toEqual([branch, cards]);
});

test('work for several pull requests is refused, with its groups', () => {
  expect(refusalFrom(() => choose('api page feed fix loose'))).toEqual({
    kind: 'several-pulls',
    groups: [['api', 'page'], ['fix'], ['loose']],
  });
});

test.each([
  ['Fix ../a.lock @{now} ~ and more words', 'junro/pr/dz1-fix-a-lock-now-and'],
  ['ＡＰＩ ｖ２ を追加する', 'junro/pr/dz1-api-v2'],
  ['クーポン対応', 'junro/pr/dz1'],
  [`${'a'.repeat(45)} b`, `junro/pr/dz1-${'a'.repeat(45)}`],
  ['Taken', 'junro/pr/dz1-taken-3'],
])('the branch for %j is %s', (title, branch) => {
  const taken = new Set(['junro/pr/dz1-taken', 'junro/pr/dz1-taken-2']);
  expect(branchFor({ id: 'dz1' }, title, taken)).toBe(branch);
});

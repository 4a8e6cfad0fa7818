import { expect, test } from 'vitest';
import { split } from './fixtures/sketch';
import { isRevisionOf, matchRevision } from './revise';

const plan = (...titles: string[]) => split(titles.map((title, at) => `${at + 1}. ${title}`).join('\n'));
const saved = (...titles: string[]) =>
  plan(...titles).cards.map(({ key, title, body, links }) => ({
    id: `c${key}`,
    title,
    body,
    after: links.map((link) => `c${link.key}`),
  }));

const TITLES = ['Create the orders table', 'Build the checkout page', 'Send receipts by mail'];
const earlier = saved(...TITLES);

test('the same plan changes nothing, whatever the person linked its cards to', () => {
  const linked = earlier.map((card) => ({ ...card, after: [...card.after, 'elsewhere'] }));
  expect(matchRevision(plan(...TITLES), linked)).toEqual({
    matches: ['1', '2', '3'].map((key) => ({ key, id: `c${key}`, changed: [] })),
    added: [],
    removed: [],
  });
});

test('cards are found again after renumbering, reordering and rewording', () => {
  const revised = plan(
    'Add a coupon engine',
    'Implement the checkout page\n   - One column',
    'Create an orders table with indexes',
  );
  expect(matchRevision(revised, earlier)).toEqual({
    matches: [
      { key: '2', id: 'c2', changed: ['title', 'body', 'after'] },
      { key: '3', id: 'c1', changed: ['title', 'after'] },
    ],
    added: ['1'],
    removed: ['c3'],
  });
});

test.each([
  ['注文テーブルを作成する', '注文テーブルの追加', true],
  ['Build the login page', 'Build the signup page', false],
  ['Add the user profile API', 'Add the user settings API', false],
  ['Implement the parser', 'Write tests for the parser', false],
])('%s and %s are one task: %s', (before, after, same) => {
  expect(matchRevision(plan(after, 'Ship it'), saved(before, 'Ship it')).matches).toHaveLength(same ? 2 : 1);
});

test('a plan is a revision if most of it was there before', () => {
  expect(isRevisionOf(plan(...TITLES.slice(1), 'Add refunds'), earlier)).toBe(true);
  expect(isRevisionOf(plan(TITLES[0], 'Add refunds', 'Add coupons'), earlier)).toBe(false);
});

test('steps that every plan has make no revision', () => {
  const stock = ['Set up the project', 'Write tests', 'Update the README'];
  expect(isRevisionOf(plan(...stock, 'Build a chess engine'), saved(...stock, 'Send receipts'))).toBe(false);
});

const LAYERS = [
  'Set up the project',
  'Design the database schema',
  'Implement authentication',
  'Build the API endpoints',
  'Build the frontend UI',
  'Write tests',
];
const JAPANESE_LAYERS = ['環境構築', 'データベース設計', '認証機能の実装', 'API実装', '画面の作成', 'テスト'];

test.each([[LAYERS], [JAPANESE_LAYERS]])('nor do the layers that every app has: %j', (layers) => {
  expect(isRevisionOf(plan(...layers, 'Add a chess engine'), saved(...layers, 'Send receipts'))).toBe(false);
  expect(isRevisionOf(plan(...layers), saved(...layers))).toBe(true);
  expect(isRevisionOf(plan(...layers, 'Add a chess engine'), saved(...layers))).toBe(true);
});

test('under stock titles, the details tell a revision from another plan', () => {
  const about = (details: string[]) => details.map((detail, at) => `${LAYERS[at + 1]}\n   - ${detail}`);
  const shop = [
    'Orders, products, carts and coupons',
    'Guest checkout by magic link',
    'Cart totals, tax and refunds',
  ];
  const blog = [
    'Posts, tags, drafts and comments',
    'Editors sign in through GitHub',
    'Feeds, search and archive pages',
  ];
  expect(isRevisionOf(plan(...about(blog)), saved(...about(shop)))).toBe(false);
  expect(isRevisionOf(plan(...about(shop.with(2, blog[2]))), saved(...about(shop)))).toBe(true);
});

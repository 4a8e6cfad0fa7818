import { expect, test } from 'vitest';
import { person } from '../../board/fixtures/boards';
import { applyVerb } from '../../board/verbs';
import { Desk } from '../fixtures/desk';
import { split, suggest } from '../fixtures/sketch';
import { readRefinement } from '../refine';

const list = (...steps) => steps.map((step, at) => `${at + 1}. ${step}`).join('\n');
const ORDERS = 'Create the orders table';
const CHECKOUT = 'Build the checkout page';
const RECEIPTS = 'Send receipts by mail';
const INVOICES = 'Export invoices as PDF\n   Use A4 paper. Number the pages.';
const COUPONS = 'Add a coupon engine';
const PLAN = list(ORDERS, CHECKOUT, RECEIPTS, INVOICES);
const after = (step, number) => `${step}\n   Depends on: step ${number}`;

const answer = (text, cards) =>
  readRefinement(JSON.stringify({ cards: cards.map((card, id) => ({ id, body: 'Its goal', ...card })) }), {
    text,
    steps: split(text).cards,
    suggest,
  });
function saved(...plans) {
  const desk = new Desk();
  for (const plan of plans) desk.paste(plan);
  return desk;
}

test('a step that is put back is waited for again', () => {
  expect(saved(PLAN, list(ORDERS, RECEIPTS, INVOICES), PLAN).cards()[2].after).toContain('t2');
});

test('when a step goes with the reference to it, its dependent waits for what it waited for', () => {
  const rest = [after(INVOICES, 1), after(COUPONS, 1)];
  const whole = list(ORDERS, after(CHECKOUT, 1), after(RECEIPTS, 2), ...rest);
  const linksAfter = (...texts) => saved(whole, ...texts).cards()[2].after;
  expect(linksAfter(list(ORDERS, RECEIPTS, ...rest))).toEqual(['t1']);
  expect(linksAfter(list(ORDERS, RECEIPTS, ...rest), whole)).toEqual(['t2']);
  expect(linksAfter(list(ORDERS, after(RECEIPTS, 4), ...rest))).toEqual(['t5']);
});

const LINKED = list(ORDERS, CHECKOUT, after(RECEIPTS, 2));
const RENUMBERED = list(ORDERS, COUPONS, CHECKOUT, after(RECEIPTS, 3));

test("a reference that follows a step's new number leaves a planner's goal alone", () => {
  const cards = split(LINKED).cards.map(({ title, lines }) => ({ title, lines }));
  const desk = saved({ ...answer(LINKED, cards).draft, planner: 'model' });
  const before = desk.cards();
  desk.paste(RENUMBERED);
  expect(desk.cards()).toEqual([...before, expect.objectContaining({ title: COUPONS })]);
});

test('a renumbered reference in a deleted step is no clash, and one to another step is a change', () => {
  const desk = saved(LINKED);
  applyVerb(desk.board, 'delete', ['t3'], person);
  expect(desk.preview(RENUMBERED).revision.clashes).toEqual([]);
  expect(saved(LINKED, RENUMBERED.replace('step 3', 'step 1')).cards()[2].after).toEqual(['t1']);
});

test('cards that name no lines take only the changes to their own steps', () => {
  const titles = ['Orders schema', 'Checkout and receipts', 'Invoices'];
  const { draft } = answer(
    PLAN,
    titles.map((title) => ({ title })),
  );
  const desk = saved(draft);
  const before = desk.cards();
  desk.paste(PLAN.replace('A4', 'Letter'));
  expect(desk.cards()).toEqual([
    before[0],
    before[1],
    expect.objectContaining({ title: 'Invoices', body: 'Use Letter paper. Number the pages.', after: [] }),
  ]);
  expect(saved(draft).paste(list(ORDERS, CHECKOUT, RECEIPTS)).archived).toEqual(['t3']);
  expect(saved(draft, list(ORDERS, COUPONS, CHECKOUT, RECEIPTS, INVOICES)).cards()).toEqual([
    ...before,
    expect.objectContaining({ title: COUPONS }),
  ]);
});

test('cards that share a step keep their words, and are told what is new in it', () => {
  const text = list(ORDERS, INVOICES);
  const cards = [
    { title: ORDERS, lines: [1, 1] },
    { title: 'Lay out invoices', lines: [2, 3] },
    { title: 'Write the PDF', lines: [2, 3] },
  ];
  const desk = saved(answer(text, cards).draft, text.replace('A4', 'Letter').replace('PDF', 'PDF files'));
  const body = 'Its goal\n\nThe plan now says:\n> Export invoices as PDF files\n> Use Letter paper.';
  expect(desk.cards().slice(1)).toMatchObject(cards.slice(1).map(({ title }) => ({ title, body })));
});

test('the earlier format may merge steps in its own words, but not replace them all', () => {
  const merged = [
    { title: 'Orders and checkout', lines: [1, 2] },
    { title: 'Receipts and invoices', lines: [3, 5] },
  ];
  expect(answer(PLAN, merged).draft.cards).toHaveLength(2);
  expect(answer(PLAN, [{ title: 'Recycle paper' }]).faults).toHaveLength(4);
});

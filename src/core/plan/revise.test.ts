import { expect, test } from 'vitest';
import { cardOf } from '../board/board';
import { addCards, editCard } from '../board/edits';
import { groupOf, person, refusalFrom, runStart } from '../board/fixtures/boards';
import { saveParts } from '../board/parts';
import { undoPlan } from '../board/undo';
import { applyVerb } from '../board/verbs';
import { claim } from '../run/lifecycle';
import { archivedBy, changesOf } from './changes';
import { Desk } from './fixtures/desk';
import { split } from './fixtures/sketch';

const list = (...steps) => steps.map((step, at) => `${at + 1}. ${step}`).join('\n');
const STEPS = [
  'Create the orders table',
  'Build the checkout page\n   - One column\n   - Done when: a guest can pay',
  'Send receipts by mail',
  'Export invoices as PDF',
];
const PLAN = list(...STEPS);

function saved(text = PLAN, ...edits) {
  const desk = new Desk();
  desk.paste(text, ...edits);
  return desk;
}
const idsIn = (draft) => draft.cards.map((card) => card.saved?.id ?? 'new');

/** A planner's draft: each card is a title, its passages, and any other fields. */
const planned = (text, ...cards) => ({
  ...split(text),
  planner: 'model',
  cards: cards.map(([title, passages, more], at) => ({
    ...{ key: String(at + 1), title, body: `Goal: ${title}`, doneWhen: [`${title} works`], done: false },
    ...{ lines: passages[0], passages, links: [], steps: [], flags: [], workflow: 'build', ...more },
  })),
});

test('cards are found again after renumbering, reordering and rewording', () => {
  const shown = saved().preview(
    list('Add a coupon engine', STEPS[1], 'Create an orders table with indexes', STEPS[3]),
  );
  expect(idsIn(shown)).toEqual(['new', 't2', 't1', 't4']);
  expect(shown.cards.map(changesOf)).toEqual([[], [], ['title'], ['after']]);
  expect(archivedBy(shown)).toEqual([{ id: 't3', title: STEPS[2] }]);
  expect(shown.cards[3].links.map(({ key }) => key)).toEqual(['t2']);
});

test.each([
  ['注文テーブルを作成する', '注文テーブルの追加', 't5'],
  ['Build the login page', 'Build the signup page', 'new'],
  ['Add the user profile API', 'Add the user settings API', 'new'],
  ['Implement the parser', 'Write tests for the parser', 'new'],
])('after %s, %s is %s', (before, after, id) => {
  expect(idsIn(saved(list(...STEPS, before)).preview(list(...STEPS, after))).at(-1)).toBe(id);
});

test.each([
  [['Set up the project', 'Design the database schema', 'Build the API endpoints', 'Write tests']],
  [['環境構築', 'データベース設計', '認証機能の実装', 'API実装', '画面の作成', 'テスト']],
])('the steps that every plan has make no revision: %j', (layers) => {
  const chess = list(...layers, 'Add a chess engine');
  expect(saved(list(...layers, 'Send receipts')).preview(chess).revision).toBeUndefined();
  expect(saved(list(...layers)).preview(chess).revision).toBeDefined();
});

test("another feature's plan of the same shape gives new cards", () => {
  const about = (thing) =>
    `# Plan\n\n${list(...['Add a paginated list of X with search and filters', 'Add the form that edits X with inline validation', 'Export X as CSV for the monthly report'].map((step) => step.replace('X', thing)))}`;
  const shown = saved(about('products')).preview(about('customers'));
  expect(idsIn(shown)).toEqual(['new', 'new', 'new']);
  expect(shown.resembles.ids).toEqual(['t1', 't2', 't3']);
});

test("the person's condition stays when the plan rewords its own", () => {
  const desk = saved();
  editCard(
    desk.board,
    't2',
    { title: 'Checkout', doneWhen: ['a guest can pay', 'It loads in a second'] },
    person,
  );
  const shown = desk.preview(PLAN.replace('can pay', 'can pay by card'));
  expect(changesOf(shown.cards[1])).toEqual(['doneWhen']);
  expect(desk.save(shown).cards[1]).toMatchObject({
    title: 'Checkout',
    doneWhen: ['It loads in a second', 'a guest can pay by card'],
  });
});

test("in a clash the person's version stands unless they choose the plan's", () => {
  const desk = saved(PLAN, { kind: 'rename', key: '3', title: 'Receipts' });
  const text = PLAN.replace('by mail', 'by mail at once');
  const clash = { key: 't3', field: 'title' };
  expect(desk.preview(text).revision.clashes).toEqual([
    { ...clash, mine: 'Receipts', plan: 'Send receipts by mail at once', chosen: 'mine' },
  ]);
  expect(desk.preview(text).cards[2].title).toBe('Receipts');
  expect(desk.paste(text, { kind: 'choose', ...clash, side: 'plan' }).cards[2].title).toBe(
    'Send receipts by mail at once',
  );
  expect(desk.preview(text).revision.clashes).toEqual([]);
});

test('a deleted step stays out even if it is reworded, until the person asks for it', () => {
  const desk = saved();
  applyVerb(desk.board, 'delete', ['t4'], person);
  const text = PLAN.replace('as PDF', 'as PDF files');
  const { cards, revision } = desk.preview(text);
  expect(cards).toHaveLength(3);
  const [{ key, field }] = revision.clashes;
  expect(desk.paste(text, { kind: 'choose', key, field, side: 'plan' }).cards[3]).toMatchObject({
    title: 'Export invoices as PDF files',
    after: ['t3'],
  });
});

test('an edited card whose step is removed stays, unless the person lets it go', () => {
  const desk = saved();
  editCard(desk.board, 't4', { body: 'The accountant needs this' }, person);
  const text = list(...STEPS.slice(0, 3));
  expect(archivedBy(desk.preview(text))).toEqual([]);
  expect(desk.paste(text, { kind: 'choose', key: 't4', field: 'removed', side: 'plan' }).archived).toEqual([
    't4',
  ]);
});

test('a removed step comes back as the same card, unless the person archived it', () => {
  const [desk, tidied] = [saved(), saved()];
  applyVerb(tidied.board, 'archive', ['t4'], person);
  for (const each of [desk, tidied]) for (const text of [list(...STEPS.slice(0, 3)), PLAN]) each.paste(text);
  expect([desk, tidied].map(({ board }) => [board.cards.length, groupOf(board, 't4')])).toEqual([
    [4, 'blocked'],
    [4, 'archived'],
  ]);
});

test('a new tick finishes a card, and an old one does not finish a reopened card', () => {
  const boxes = (...ticks) => STEPS.map((step, at) => `- [${ticks[at] ?? ' '}] ${step}`).join('\n');
  const desk = saved(boxes('x'));
  applyVerb(desk.board, 'reopen', ['t1'], person);
  const { cards } = desk.paste(boxes('x', ' ', 'x').replace('orders table', 'orders table first'));
  expect(cards.map(({ status }) => status)).toEqual(['open', 'open', 'done', 'open']);
});

test.each([true, false])(
  'a new step waits for the parts of a card that was split (recorded: %s)',
  (recorded) => {
    const desk = saved();
    saveParts(desk.board, split(list('Draw the form', 'Charge the card')), 'parts', 't2', person);
    if (!recorded) delete cardOf(desk.board, 't2').parts;
    const { added } = desk.paste(list(...STEPS, 'Add a coupon engine (depends on step 2)'));
    expect(cardOf(desk.board, added[0]).after).toEqual(['t6']);
  },
);

test('a change to one of two merged steps reaches the merged card', () => {
  const desk = saved(
    PLAN,
    { kind: 'merge', keys: ['2', '3'] },
    { kind: 'rename', key: '2', title: 'Orders' },
  );
  const { cards, added } = desk.paste(PLAN.replace('by mail', 'by mail\n   - Attach the logo'));
  expect(added).toEqual([]);
  expect(cards[1]).toMatchObject({ title: 'Orders', body: expect.stringContaining('Attach the logo') });
});

test("a planner's other words and other division change nothing, and a step that it folds in is still new", () => {
  const desk = saved();
  const before = desk.cards();
  const text = list(...STEPS, 'Add a coupon engine');
  desk.paste(planned(text, ['Storage and checkout', [[1, 4]]], ['Documents and coupons', [[5, 7]]]));
  expect(desk.cards()).toEqual([...before, expect.objectContaining({ title: 'Add a coupon engine' })]);
});

test("a planner's cards keep their words, reasons, files and hold when the plan is revised offline", () => {
  const desk = new Desk();
  const links = [{ key: '1', inferred: true, evidence: '', reason: 'It reads orders' }];
  const draft = planned(
    PLAN,
    ['Shop', [[1, 4]], { files: ['db.ts'] }],
    ['Paper', [[5, 6]], { links, hold: 'optional' }],
  );
  expect(desk.paste({ ...draft, context: 'A shop' }).cards).toMatchObject([
    { files: ['db.ts'], paused: false },
    { reasons: { t1: 'It reads orders' }, hold: 'optional', paused: true },
  ]);
  const before = desk.cards();
  desk.paste(list(...STEPS, 'Add a coupon engine'));
  expect(desk.cards()).toEqual([
    ...before,
    expect.objectContaining({ title: 'Add a coupon engine', after: ['t2'] }),
  ]);
  expect(desk.board.plans[0].context).toBe('A shop');
});

test('a plan that was saved with no record of its passages keeps its merges, drops and titles', () => {
  const desk = saved(
    PLAN,
    { kind: 'merge', keys: ['1', '2'] },
    { kind: 'drop', key: '3' },
    { kind: 'rename', key: '4', title: 'PDF' },
  );
  for (const card of desk.board.cards) Object.assign(card, { passages: undefined, planned: undefined });
  Object.assign(desk.board.plans[0], { digest: undefined, steps: undefined });
  const before = desk.cards();
  desk.paste(list(...STEPS, 'Add a coupon engine'));
  expect(desk.cards()).toEqual([...before, expect.objectContaining({ title: 'Add a coupon engine' })]);
});

test("a plan whose file is lost is known by its cards' words", () => {
  const desk = saved();
  desk.texts.clear();
  const shown = desk.preview(list(...STEPS, 'Add a coupon engine'));
  expect(idsIn(shown)).toEqual(['t1', 't2', 't3', 't4', 'new']);
  expect(shown.cards.flatMap(changesOf)).toEqual([]);
});

test('an edit on the board while the preview is open is kept, and another revision in between is refused', () => {
  const desk = saved();
  const shown = desk.preview(PLAN.replace('One column', 'Two columns'));
  editCard(desk.board, 't2', { title: 'Mine' }, person);
  expect(desk.save(shown).cards[1]).toMatchObject({ title: 'Mine', body: '- Two columns' });
  expect(refusalFrom(() => desk.save(shown))).toEqual({ kind: 'plan-changed' });
});

const REVISED = list(STEPS[0], STEPS[1].replace('One', 'A single'), STEPS[2], 'Add a coupon engine');

test('undo takes back the save alone', () => {
  const [desk, untouched] = [saved(), saved()];
  const revision = desk.paste(REVISED);
  for (const { board } of [desk, untouched]) {
    applyVerb(board, 'done', ['t1'], person);
    editCard(board, 't2', { title: 'Mine' }, person);
  }
  undoPlan(desk.board, revision, person);
  expect([desk.board.cards, desk.board.plans]).toEqual([untouched.board.cards, untouched.board.plans]);
});

test('undo names the later changes that depend on the save, and goes ahead only if forced', () => {
  const desk = saved();
  const revision = desk.paste(REVISED);
  applyVerb(desk.board, 'done', ['t2', 't5'], person);
  addCards(
    desk.board,
    [{ title: 'Ads', workflow: 'build', origin: { kind: 'person' }, after: ['t5'] }],
    person,
  );
  expect(refusalFrom(() => undoPlan(desk.board, revision, person))).toEqual({
    kind: 'later-changes',
    ids: ['t2', 't5', 't6'],
  });
  undoPlan(desk.board, revision, person, true);
  expect(desk.board.cards.map(({ id }) => groupOf(desk.board, id))).toEqual([
    'ready',
    'done',
    'ready',
    'blocked',
    'ready',
  ]);
});

test('undo removes a new plan, but not once an agent has begun on it', () => {
  const desk = new Desk();
  undoPlan(desk.board, desk.paste(PLAN), person);
  expect(desk.board).toMatchObject({ cards: [], plans: [] });
  const again = desk.paste(PLAN);
  claim(desk.board, again.cards[0], runStart('r'), person);
  expect(refusalFrom(() => undoPlan(desk.board, again, person, true))).toEqual({
    kind: 'already-begun',
    id: 't5',
  });
});

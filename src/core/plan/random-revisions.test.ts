import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editCard } from '../board/edits';
import { person } from '../board/fixtures/boards';
import { undoPlan } from '../board/undo';
import { applyVerb } from '../board/verbs';
import { refusalOf } from '../refusal';
import { wordingOf } from './draft';
import { editDraft } from './edit';
import { Desk } from './fixtures/desk';
import { split } from './fixtures/sketch';

const THINGS = ['orders', 'coupons', 'receipts', 'invoices', 'refunds', 'wishlists', 'reviews', 'parcels'];
const STYLES = [
  (title, n, details) => [`${n}. ${title}`, ...details.map((detail) => `   - ${detail}`)],
  (title, n, details) => [
    `## Step ${n}: ${title}`,
    '',
    ...details.map((detail, at) => `${at + 1}. ${detail}`),
    '',
  ],
  (title, n, details) => [
    `- [${title.includes('orders') ? 'x' : ' '}] ${title}`,
    ...details.map((detail) => `  - ${detail}`),
  ],
];
const detailsOf = (thing) =>
  thing.length === 7 ? [] : [`Store ${thing} in a table`, `List ${thing} on a page`, 'Write tests'];
const textOf = (things, style) =>
  [
    '# Shop',
    '',
    ...things.flatMap((thing, at) => STYLES[style](`Build the ${thing} service`, at + 1, detailsOf(thing))),
  ].join('\n');

const choices = (...kinds) =>
  fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(20), fc.nat(20)), { maxLength: 6 });
const inPreview = choices('rename', 'workflow', 'merge', 'split', 'drop', 'link', 'unlink');
const onBoard = choices('title', 'body', 'doneWhen', 'after', 'done', 'reopen', 'archive', 'pause', 'delete');

function unlessRefused(action, otherwise) {
  try {
    return action();
  } catch (error) {
    if (!refusalOf(error)) throw error;
    return otherwise;
  }
}

function edited(draft, [kind, a, b]) {
  const [key, after] = [a, b].map((n) => draft.cards[n % draft.cards.length].key);
  if (draft.cards.length < 3) return draft;
  const edit = { kind, key, after, keys: [key, after], title: `Mine ${b}`, workflow: 'docs' };
  return unlessRefused(() => editDraft(draft, edit), draft);
}

function editBoard(board, [kind, a, b]) {
  const [card, other] = [a, b].map((n) => board.cards[n % board.cards.length]);
  const changes = {
    title: `Own ${b}`,
    body: 'Notes',
    doneWhen: [...card.doneWhen, `Check ${b}`],
    after: [other.id],
  };
  const copy = structuredClone(board);
  if (board.cards.length < 3) return;
  unlessRefused(() => {
    if (kind in changes) editCard(copy, card.id, { [kind]: changes[kind] }, person);
    else applyVerb(copy, kind, [card.id], person);
    Object.assign(board, copy);
  });
}

function saveAsShown(desk, shown) {
  const saved = desk.save(shown);
  const idOf = (key) => saved.cards[shown.cards.findIndex((card) => card.key === key)]?.id ?? key;
  expect(
    saved.cards.map((card) => [
      card.title,
      card.body,
      card.doneWhen,
      card.workflow,
      card.status === 'done',
      card.after.toSorted(),
    ]),
  ).toEqual(
    shown.cards.map((card) => [
      card.title,
      card.body,
      card.doneWhen,
      card.workflow,
      card.done,
      wordingOf(card).after.map(idOf).toSorted(),
    ]),
  );
  return saved;
}

test('after any edits the same text changes nothing, one more step adds one card, and the board is the preview', () => {
  const plans = fc.shuffledSubarray(THINGS, { minLength: 5 });
  const rounds = fc.array(fc.tuple(inPreview, onBoard), { minLength: 1, maxLength: 2 });
  fc.assert(
    fc.property(
      plans,
      fc.nat(2),
      fc.boolean(),
      fc.boolean(),
      rounds,
      fc.nat(8),
      (things, style, keep, keepLater, edits, place) => {
        const desk = new Desk();
        const text = textOf(things, style);
        for (const [previewEdits, boardEdits] of edits) {
          saveAsShown(desk, previewEdits.reduce(edited, desk.preview(split(text, keep))));
          for (const edit of boardEdits) editBoard(desk.board, edit);
        }
        const [board, cards] = [structuredClone(desk.board), desk.cards()];
        saveAsShown(desk, desk.preview(split(text, keepLater)));
        expect(desk.board).toEqual(board);

        const longer = textOf(things.toSpliced(place, 0, 'loyalty'), style);
        const saved = saveAsShown(desk, desk.preview(split(longer, keepLater)));
        expect(desk.cards()).toEqual([
          ...cards,
          expect.objectContaining({ title: 'Build the loyalty service' }),
        ]);
        undoPlan(desk.board, saved, person);
        expect(desk.board.cards).toEqual(board.cards);
      },
    ),
    { seed: 14, numRuns: 100, endOnFailure: true },
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusalOf } from '../refusal';
import { claim, endRun } from '../run/lifecycle';
import { Board, cardOf, emptyBoard } from './board';
import { addCards, editCard, rankCards } from './edits';
import { person, runStart } from './fixtures/boards';
import { grouped } from './groups';
import { applyVerb, VERBS } from './verbs';

const id = fc.integer({ min: 1, max: 7 }).map((n) => `t${n}`);
const ids = fc.array(id, { maxLength: 3 });
const add = (after) => (board) =>
  addCards(board, [{ title: 'Card', workflow: 'build', origin: { kind: 'person' }, after }], person);
const edit = fc.oneof(
  ids.map(add),
  {
    weight: 4,
    arbitrary: fc.tuple(id, ids).map(
      ([which, after]) =>
        (board) =>
          editCard(board, which, { after }, person),
    ),
  },
  fc.tuple(fc.constantFrom(...VERBS), id).map(
    ([verb, which]) =>
      (board) =>
        applyVerb(board, verb, [which], person),
  ),
  fc.tuple(ids, id).map(
    ([moved, before]) =>
      (board) =>
        rankCards(board, moved, before, person),
  ),
  id.map((which) => (board) => claim(board, cardOf(board, which), runStart(`run-${which}`), person)),
  fc
    .tuple(
      id,
      fc.constantFrom('landed', 'reported', 'review', 'question', 'never_looked', 'failed', 'interrupted'),
    )
    .map(
      ([which, outcome]) =>
        (board) =>
          endRun(board, `run-${which}`, { outcome }, 2000),
    ),
);

/** Each board that a store would have saved along the way: a refused edit saves nothing. */
function* saved(edits, refusals) {
  let board = emptyBoard('t');
  for (const change of [...Array(5).fill(add([])), ...edits]) {
    const copy = structuredClone(board);
    try {
      change(copy);
      yield (board = copy);
    } catch (error) {
      if (!refusalOf(error)) throw error;
      refusals.add(refusalOf(error).kind);
    }
  }
}

/** Peels off cards with nothing left to wait for. Only a cycle leaves any behind. */
function cardsInCycles(cards) {
  const waiting = cards.filter((card) => card.after.some((other) => cards.some((each) => each.id === other)));
  return waiting.length === cards.length ? waiting : cardsInCycles(waiting);
}

test('over random edits, no cycle is stored, and no ready card is paused or has an unmet prerequisite', () => {
  const refusals = new Set();
  const holds = (edits) => {
    for (const board of saved(edits, refusals)) {
      const groups = grouped(Board.parse(board));
      const met = board.cards
        .filter(({ status }) => status === 'done' || status === 'archived')
        .map((card) => card.id);
      expect(cardsInCycles(board.cards)).toEqual([]);
      expect(
        groups.ready.filter(({ card }) => card.paused || card.after.some((other) => !met.includes(other))),
      ).toEqual([]);
      expect(Object.values(groups).flat()).toHaveLength(board.cards.length);
      expect(board.cards.filter((card) => card.runs.filter((run) => !run.outcome).length > 1)).toEqual([]);
    }
  };
  fc.assert(fc.property(fc.array(edit, { minLength: 20, maxLength: 60 }), holds), {
    seed: 20261225,
    numRuns: 200,
  });
  // The edits did reach the rules that keep the graph valid.
  expect([...refusals]).toEqual(
    expect.arrayContaining(['cycle', 'self-prerequisite', 'unknown-prerequisite', 'not-ready']),
  );
});

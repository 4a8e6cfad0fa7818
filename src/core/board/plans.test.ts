import { expect, test } from 'vitest';
import { claim } from '../run/lifecycle';
import { cardOf, emptyBoard } from './board';
import { addCards, editCard } from './edits';
import { groupOf, person, refusalFrom, runStart } from './fixtures/boards';
import { savePlan, undoPlan } from './plans';
import { applyVerb } from './verbs';

const suggested = { workflow: 'build', workflowReason: { rule: 'change', evidence: '' } };
const draftOf = (cards) => ({
  title: 'Plan',
  invariants: [],
  cards: Object.entries(cards).map(([key, { after = [], ...more }]) => ({
    ...{ key, title: key, body: '', doneWhen: [], done: false, lines: [1, 1], ...suggested, ...more },
    links: after.map((other) => ({ key: other.replace('?', ''), inferred: other.endsWith('?') })),
  })),
});

function boardWithPlan() {
  const board = emptyBoard('t');
  const draft = draftOf({
    schema: { done: true },
    api: { after: ['schema'] },
    screen: { after: ['api?'] },
    extra: {},
  });
  return { board, saved: savePlan(board, draft, 'p', new Map(), person) };
}
const revise = (board) =>
  savePlan(
    board,
    draftOf({
      schema: { title: 'New schema' },
      api: { title: 'New API' },
      tests: { after: ['api'] },
      screen: { after: ['tests'] },
    }),
    'p',
    new Map(Object.entries({ schema: 't1', api: 't2', screen: 't3' })),
    person,
  );

test('a draft becomes cards with its links, and ticked tasks arrive done', () => {
  expect(boardWithPlan().saved.cards).toMatchObject([
    { id: 't1', status: 'done' },
    { id: 't2', after: ['t1'], inferred: [] },
    { id: 't3', after: ['t2'], inferred: ['t2'] },
    { id: 't4', origin: { kind: 'plan', id: 'p' } },
  ]);
});

test("a revision keeps ids, done cards, pauses, the person's workflow and their links to other cards", () => {
  const { board } = boardWithPlan();
  addCards(board, [{ title: 'Outside', workflow: 'build', origin: { kind: 'person' } }], person);
  editCard(board, 't2', { workflow: 'research', after: ['t1', 't5'] }, person);
  applyVerb(board, 'pause', ['t3'], person);

  expect(revise(board).cards).toMatchObject([
    { id: 't1', title: 'schema', status: 'done' },
    { id: 't2', title: 'New API', workflow: 'research', after: ['t5'] },
    { id: 't6', after: ['t2'] },
    { id: 't3', paused: true, after: ['t6'] },
  ]);
  expect(groupOf(board, 't4')).toBe('archived');
});

test('a step that one revision drops and the next brings back is to do again, unless the person archived it', () => {
  const bringBack = (board) =>
    savePlan(
      board,
      draftOf({ extra: {}, last: { after: ['extra'] } }),
      'p',
      new Map([['extra', 't4']]),
      person,
    );
  const [{ board }, { board: tidied }] = [boardWithPlan(), boardWithPlan()];
  revise(board);
  const saved = bringBack(board);
  expect([groupOf(board, 't4'), groupOf(board, 't6')]).toEqual(['ready', 'blocked']);
  undoPlan(board, saved, person);
  expect(cardOf(board, 't4')).toMatchObject({ status: 'archived', dropped: true });

  applyVerb(tidied, 'archive', ['t4'], person);
  revise(tidied);
  bringBack(tidied);
  expect(groupOf(tidied, 't4')).toBe('archived');
});

test('undo removes a new plan, and takes a revision back', () => {
  const { board, saved } = boardWithPlan();
  const before = structuredClone(board.cards);
  undoPlan(board, revise(board), person);
  expect(board.cards).toEqual(before);
  undoPlan(board, saved, person);
  expect(board).toMatchObject({ cards: [], plans: [] });
});

test('undo is refused once an agent has begun', () => {
  const { board, saved } = boardWithPlan();
  claim(board, cardOf(board, 't2'), runStart('r'), person);
  expect(refusalFrom(() => undoPlan(board, saved, person))).toEqual({ kind: 'already-begun', id: 't2' });
});

test("the person's edits stand until the plan changes that same field", () => {
  const board = emptyBoard('t');
  const kept = new Map(Object.entries({ a: 't1', b: 't2', c: 't3' }));
  const plan = (c = {}) => draftOf({ a: {}, b: {}, c: { after: ['b?'], ...c } });
  savePlan(board, plan(), 'p', new Map(), person);
  const edits = { title: 'Mine', body: 'Notes', doneWhen: ['It works'], after: ['t1'] };
  editCard(board, 't3', edits, person);

  expect(savePlan(board, plan(), 'p', kept, person).cards[2]).toMatchObject({ ...edits, inferred: [] });
  const revised = savePlan(board, plan({ title: 'Theirs' }), 'p', kept, person);
  expect(revised.cards[2]).toMatchObject({ ...edits, title: 'Theirs' });
});

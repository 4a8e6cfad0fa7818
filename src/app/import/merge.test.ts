import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { type Board, cardOf, cardsById, emptyBoard } from '../../core/board/board';
import { addCards, editCard } from '../../core/board/edits';
import { saveParts } from '../../core/board/parts';
import { findLoop } from '../../core/board/prerequisites';
import { applyVerb, type Verb } from '../../core/board/verbs';
import type { Run } from '../../core/run/run';
import type { Incoming } from './drafts';
import { mergeTasks } from './merge';

const act = { who: 'person', at: 1 };
let board: Board;
beforeEach(() => void (board = emptyBoard('x')));

function task(id: number, more: Partial<Incoming> = {}): Incoming {
  const { body = `About ${id}` } = more;
  const rest = { doneWhen: [], after: [], status: 'open' as const, paused: false, workflow: 'build' };
  return { id: `${id}`, title: `Task ${id}`, body, sourceText: body, ...rest, ...more };
}
const importing = (...tasks: Incoming[]) => mergeTasks(board, tasks, 'source', act);
const person = (verb: Verb, id: string) => applyVerb(board, verb, [id], act);
const card = (id: string) => cardOf(board, id);

test("the person's text stands where both changed it, and the clash is reported once", () => {
  importing(task(1));
  editCard(board, 'x1', { title: 'Mine' }, act);
  const changed = task(1, { title: 'Theirs', body: 'New' });
  expect(importing(changed).clashes).toEqual([{ id: 'x1', message: expect.stringContaining('"Theirs"') }]);
  expect(card('x1')).toMatchObject({ title: 'Mine', body: 'New' });
  expect(importing(changed)).toMatchObject({ clashes: [], updated: [] });
});

test('importing in another language changes nothing', () => {
  importing(task(1, { body: 'Part of: A', sourceText: 'A' }));
  expect(importing(task(1, { body: '親: A', sourceText: 'A' })).updated).toEqual([]);
  importing(task(1, { body: '親: B', sourceText: 'B' }));
  expect(card('x1').body).toBe('親: B');
});

test('deleted, reopened and archived cards stay so, whatever the source does with them', () => {
  importing(task(1), task(2, { status: 'done' }), task(3), task(4));
  person('delete', 'x1');
  person('reopen', 'x2');
  person('archive', 'x3');
  importing(task(1, { body: 'New' }), task(2, { status: 'done' }), task(3, { status: 'archived' }), task(4));
  importing(task(4));
  importing(task(1), task(3), task(4));
  expect(board.cards.map(({ id, status }) => `${id} ${status}`)).toEqual([
    'x2 open',
    'x3 archived',
    'x4 open',
  ]);
});

test('a removed task is archived until it is back, unless work has begun', () => {
  importing(task(1), task(2), task(3));
  card('x2').runs.push({ id: 'r1' } as Run);
  expect(importing(task(3))).toMatchObject({
    updated: [{ id: 'x1', status: 'archived' }],
    clashes: [{ id: 'x2' }],
  });
  expect(importing(task(1), task(2), task(3))).toMatchObject({
    cards: [],
    updated: [{ id: 'x1', status: 'open' }],
  });
});

test('a running card is not finished by its source', () => {
  importing(task(1));
  card('x1').status = 'running';
  expect(importing(task(1, { status: 'done' })).clashes).toHaveLength(1);
  expect(card('x1').status).toBe('running');
});

test("a link that would close a loop with the person's is left out, and its card paused", () => {
  importing(task(1), task(2));
  editCard(board, 'x1', { after: ['x2'] }, act);
  expect(importing(task(1), task(2, { after: ['1'] })).problems).toMatchObject([{ id: 'x2' }]);
  expect(board.cards).toMatchObject([{ after: ['x2'] }, { after: [], paused: true }]);
});

test.each(['archive', 'delete'] as const)(
  'after %s, a card that newly needs it does not become ready',
  (verb) => {
    importing(task(1));
    person(verb, 'x1');
    expect(importing(task(1), task(2, { after: ['1'] }))).toMatchObject({
      cards: [{ paused: true }],
      problems: [{ id: 'x2' }],
    });
  },
);

test('a split card stays split, and its parts take its links', () => {
  importing(task(1), task(2), task(3, { after: ['2'] }));
  const part = (key: string, links: object[]) => ({
    key,
    title: key,
    body: '',
    doneWhen: [],
    workflow: 'build',
    lines: [1, 1],
    links,
  });
  const cards = [part('model', []), part('view', [{ key: 'model', inferred: false }])];
  saveParts(board, { title: 'Parts', text: '', invariants: [], cards }, 'p1', 'x2', act);
  const { clashes } = importing(
    task(1),
    task(2, { body: 'New', after: ['1'] }),
    task(3),
    task(4, { after: ['2'] }),
  );
  expect(clashes).toEqual([{ id: 'x2', message: expect.stringContaining('split') }]);
  expect(card('x2').status).toBe('archived');
  expect(['x3', 'x4', 'x5', 'x6'].map((id) => card(id).after)).toEqual([[], ['x1'], ['x4'], ['x5']]);
  expect(card('x6').paused).toBe(false);
});

test('a renumbered task keeps its card, and new work under the id of a done one gets its own', () => {
  importing(task(1), task(2));
  person('done', 'x2');
  const { cards } = importing(task(1, { id: '7' }), task(2, { title: 'Other', body: 'Other work' }));
  expect(cards).toMatchObject([{ title: 'Other', status: 'open' }]);
  expect(card('x1')).toMatchObject({ status: 'open', origin: { key: '7' } });
});

test('another project that shares one task does not take over the cards', () => {
  importing(task(1), task(2));
  expect(mergeTasks(board, [task(1), task(5)], 'other', act)).toMatchObject({ known: 0, updated: [] });
});

describe('cards with no record of their source', () => {
  beforeEach(() => {
    const tasks = [1, 2, 3].map((id) => task(id));
    const origin = (key: string) => ({ kind: 'import', source: 'source', key }) as const;
    addCards(
      board,
      tasks.map(({ id, title, body }) => ({ title, body, workflow: 'build', origin: origin(id) })),
      act,
    );
  });

  test('take changes to the fields that the journal shows untouched', () => {
    editCard(board, 'x1', { body: 'Mine' }, act);
    const { clashes } = importing(
      task(1, { status: 'done' }),
      task(2, { body: 'New', after: ['1'] }),
      task(3),
    );
    expect(board.cards).toMatchObject([{ body: 'Mine', status: 'done' }, { body: 'New', after: ['x1'] }, {}]);
    expect(clashes).toMatchObject([{ id: 'x1' }]);
  });

  test('stand as they are if the journal has forgotten them, but still wait for new tasks', () => {
    board.journal = [{ seq: 900, at: 1, who: 'person', what: 'ranked', cards: [] }];
    const { clashes } = importing(task(1), task(2, { body: 'New', after: ['1', '4'] }), task(3), task(4));
    expect(card('x2')).toMatchObject({ body: 'About 2', after: ['x4'] });
    expect(clashes).toMatchObject([{ id: 'x2' }, { id: 'x2' }]);
  });

  test('come back paused if they were deleted', () => {
    person('delete', 'x2');
    expect(importing(task(1), task(2), task(3), task(4)).cards).toMatchObject([
      { paused: true },
      { paused: false },
    ]);
  });
});

describe('for any sources and any edits', () => {
  const ID = fc.integer({ min: 1, max: 6 });
  const source = fc
    .uniqueArray(
      fc.record({
        id: ID,
        body: fc.constantFrom('A', 'B'),
        doneWhen: fc.subarray(['C']),
        after: fc.uniqueArray(ID, { maxLength: 3 }),
        status: fc.constantFrom('open', 'open', 'done', 'archived'),
        paused: fc.boolean(),
      }),
      { selector: ({ id }) => id, minLength: 1 },
    )
    .map((tasks) => tasks.map(({ id, after, ...more }) => task(id, { ...more, after: after.map(String) })));
  const edits = fc.array(
    fc.tuple(
      fc.constantFrom('body', 'link', 'delete', 'done', 'archive', 'reopen', 'pause'),
      fc.nat(),
      fc.nat(),
    ),
    { maxLength: 4 },
  );
  const options = { seed: 14, numRuns: 100 };

  test("the person's work outlives it, no loop forms, and an unchanged source changes nothing", () => {
    const property = fc.property(fc.array(fc.tuple(source, edits), { maxLength: 5 }), (rounds) => {
      board = emptyBoard('x');
      const rewritten = new Set<string>();
      const deleted = new Set<string>();
      for (const [tasks, changes] of rounds) {
        importing(...tasks);
        expect(findLoop(board.cards, cardsById(board))).toBeUndefined();
        for (const { id, title, body } of board.cards) {
          expect(body === 'Mine').toBe(rewritten.has(id));
          expect(deleted).not.toContain(title);
        }
        for (const [kind, first, second] of changes) {
          const [one, other] = [first, second].map((index) => board.cards[index % board.cards.length]);
          if (!one) continue;
          if (kind === 'body') rewritten.add(editCard(board, one.id, { body: 'Mine' }, act).id);
          else if (kind !== 'link') person(kind, one.id);
          else {
            const was = one.after;
            one.after = [other.id];
            if (findLoop([one], cardsById(board))) one.after = was;
          }
          if (kind === 'delete') deleted.add(one.title);
        }
        const before = structuredClone(board);
        expect(importing(...tasks)).toMatchObject({ cards: [], updated: [], problems: [], clashes: [] });
        expect(board).toEqual(before);
      }
    });
    fc.assert(property, options);
  });

  test('a board that nobody edited ends as a first import of the last source would', () => {
    const shape = (tasks: Incoming[]) =>
      tasks.map(({ title }) => {
        const { body, doneWhen, status, paused, after } = board.cards.find((each) => each.title === title)!;
        const needs = after.map((id) => card(id).title).sort();
        return { title, body, doneWhen, status, needs, paused: status === 'open' && paused };
      });
    const property = fc.property(fc.array(source, { maxLength: 4 }), source, (earlier, last) => {
      board = emptyBoard('x');
      importing(...last);
      const expected = shape(last);
      board = emptyBoard('x');
      for (const tasks of [...earlier, last]) importing(...tasks);
      expect(shape(last)).toEqual(expected);
    });
    fc.assert(property, options);
  });
});

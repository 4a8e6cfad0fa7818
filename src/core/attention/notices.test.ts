import { expect, test } from 'vitest';
import { addCards, editCard } from '../board/edits';
import { boardOf, person, runStart } from '../board/fixtures/boards';
import { applyVerb } from '../board/verbs';
import { beginRun, endRun } from '../run/lifecycle';
import { hasNews, takeNotices } from './notices';
import { propose } from './proposal';

let clock = 2000;
const research = { workflow: 'research' };

function end(board, id, outcome, cause = undefined) {
  const card = board.cards.find((each) => each.id === id);
  const start = runStart(`run${++clock}`, { workflow: card.workflow, edits: card.workflow !== 'research' });
  beginRun(board, card, start, person).run.usage = { costUsd: 0.5 };
  endRun(board, start.id, { outcome, cause }, ++clock);
}

const take = (board, { others = [], returned = false, hereAt = ++clock } = {}) =>
  takeNotices(board, { others: new Set(others), returned, hereAt });

const said = (board, listener = undefined) =>
  take(board, listener).map((notice) =>
    [
      notice.kind,
      ...(notice.cards ?? notice.answers?.map(({ card }) => card) ?? []).map(({ id }) => id),
    ].join(' '),
  );

test('five results together make one notice, once', () => {
  const board = boardOf({ a: research, b: research, c: research, d: research, e: research });
  for (const id of 'abcde') end(board, id, 'reported');
  expect(said(board)).toEqual(['answers a b c d e']);
  expect(hasNews(board)).toBe(false);
  expect(said(board)).toEqual([]);
  expect(board.cards.every(({ runs }) => runs[0].unread)).toBe(true);
});

test('an answer is left for the window that asked while that window is open', () => {
  const board = boardOf({ a: { ...research, window: 'one' } });
  end(board, 'a', 'reported');
  expect(said(board, { others: ['one'] })).toEqual([]);
  expect(said(board)).toEqual(['answers a']);
});

test("routine progress, the person's edits and a run that they stopped say nothing", () => {
  const board = boardOf({ a: {}, b: {} });
  editCard(board, 'a', { title: 'New' }, person);
  addCards(board, [{ title: 'Mine', workflow: 'build', origin: { kind: 'person' } }], person);
  expect(hasNews(board)).toBe(false);
  end(board, 'a', 'landed');
  end(board, 'b', 'interrupted', { kind: 'stopped' });
  expect(said(board)).toEqual([]);
});

test('cards that need the person come as one notice, without those dealt with meanwhile', () => {
  const board = boardOf({ a: {}, b: {}, c: {}, d: {} });
  for (const id of 'abcd') end(board, id, 'review');
  applyVerb(board, 'done', ['b'], person);
  applyVerb(board, 'pause', ['d'], person);
  expect(said(board)).toEqual(['needs-you a c']);
  expect(hasNews(board)).toBe(false);
});

test.each(['auth', 'quota', 'rate_limit', 'setup'])('%s trouble in several runs is reported once', (kind) => {
  const board = boardOf({ a: {}, b: {}, c: {} });
  end(board, 'a', 'failed', { kind });
  end(board, 'b', 'failed', { kind });
  expect(said(board)).toEqual(['halt']);
  end(board, 'c', 'failed', { kind });
  expect(said(board)).toEqual([]);
});

test("an agent's proposal and the cards that it added are announced once", () => {
  const board = boardOf({ a: {} });
  const act = { who: 'agent:chat', at: ++clock };
  const card = { title: 'More', workflow: 'build', origin: { kind: 'person' } };
  propose(board, 'a', { reason: 'Not needed', first: [], after: [], archive: true }, act);
  addCards(board, [{ ...card, unapproved: true }, card], act);
  expect(hasNews(board)).toBe(true);
  expect(said(board)).toEqual(['needs-you a t1']);
  expect(hasNews(board)).toBe(false);
});

test('on return, one digest stands for everything since the person last looked', () => {
  const board = boardOf({ before: {}, a: {}, b: {}, c: research, d: {} });
  end(board, 'before', 'landed');
  take(board);
  end(board, 'a', 'landed');
  end(board, 'b', 'cap_reached');
  end(board, 'c', 'reported');
  end(board, 'd', 'failed', { kind: 'quota' });
  expect(take(board, { returned: true })).toMatchObject([
    {
      kind: 'digest',
      digest: {
        landed: [{ id: 'a' }],
        attention: [{ id: 'b' }],
        reported: [{ id: 'c' }],
        costUsd: 2,
        halt: { cause: { kind: 'quota' } },
      },
    },
  ]);
  expect(said(board, { returned: true })).toEqual([]);
});

test('on return, a lone answer keeps its own notice, with its gist and origin', () => {
  const board = boardOf({ a: research });
  end(board, 'a', 'reported');
  expect(said(board, { returned: true })).toEqual(['answers a']);
});

test('what landed just after the person left is in their digest too', () => {
  const board = boardOf({ a: {}, b: {} });
  const left = clock;
  end(board, 'a', 'landed');
  expect(said(board, { hereAt: left })).toEqual([]);
  end(board, 'b', 'landed');
  expect(take(board, { returned: true })[0].digest.landed).toHaveLength(2);
});

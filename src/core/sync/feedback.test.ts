import { expect, test } from 'vitest';
import { cardOf, emptyBoard } from '../board/board';
import { idsOf } from '../board/edits';
import { applyVerb } from '../board/verbs';
import { CHECKS, takeFeedback } from './feedback';

function setUp(key = 'thread') {
  const board = emptyBoard('c');
  const pull = { remote: 'origin', branch: 'b', base: 'main', state: 'open', cards: [], runs: [] };
  const take = (...feedback) => {
    const { added, withdrawn } = takeFeedback(board, pull, feedback, { who: 'junro', at: 0 });
    return [...idsOf(added).map((id) => `+${id}`), ...idsOf(withdrawn).map((id) => `-${id}`)].join(' ');
  };
  return {
    board,
    pull,
    take,
    hear: (body) => take({ key, digest: body, card: { title: 'Fix', body, doneWhen: [] } }),
    person: (verb, id) => applyVerb(board, verb, [id], { who: 'person', at: 0 }),
  };
}

test('new text is a new card, so an approval that comes late is still of what was read', () => {
  const { board, hear, person } = setUp();
  expect([hear('a'), hear('a'), hear('b')]).toEqual(['+c1', '', '+c2 -c1']);
  person('approve', 'c1');
  expect(board.cards).toMatchObject([
    { body: 'a', status: 'archived' },
    { body: 'b', unapproved: true },
  ]);
});

test('an approved card is neither changed nor withdrawn, and later text waits for it', () => {
  const { board, hear, take, person } = setUp();
  hear('a');
  person('approve', 'c1');
  expect([hear('b'), hear('c')]).toEqual(['+c2', '+c3 -c2']);
  expect(cardOf(board, 'c3')).toMatchObject({ after: ['c1'], unapproved: true });
  expect(take()).toBe('-c3');
  expect(cardOf(board, 'c1')).toMatchObject({ body: 'a', status: 'open' });
});

test('a thread that is opened again comes back, once', () => {
  const { hear, take } = setUp();
  expect([hear('a'), take(), take(), hear('a'), hear('a')]).toEqual(['+c1', '-c1', '', '+c2', '']);
});

test('a withdrawn card that the person has reopened stays', () => {
  const { hear, take, person } = setUp();
  hear('a');
  take();
  person('reopen', 'c1');
  expect([take(), hear('a')]).toEqual(['', '']);
});

test.each(['archive', 'delete', 'done'])('after %s, only new text makes another card', (verb) => {
  const { hear, person } = setUp();
  hear('a');
  person(verb, 'c1');
  expect([hear('a'), hear('b')]).toEqual(['', '+c2']);
});

test('failed checks keep their card while they run again, and make no other until its fix is pushed', () => {
  const { board, pull, hear, take, person } = setUp(CHECKS);
  expect([hear('a'), take({ key: CHECKS, digest: 'running' })]).toEqual(['+c1', '']);
  person('approve', 'c1');
  expect(hear('b')).toBe('');
  Object.assign(cardOf(board, 'c1'), { status: 'done', runs: [{ outcome: 'landed' }] });
  expect(hear('b')).toBe('');
  pull.cards.push('c1');
  expect(hear('c')).toBe('+c2');
});

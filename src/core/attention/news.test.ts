import { expect, test } from 'vitest';
import { emptyBoard } from '../board/board';
import { addCards } from '../board/edits';
import { agentNamed, PERSON, record } from '../board/journal';
import { claim, endRun } from '../run/lifecycle';
import { countOf, keepReader, newsFor, upToDate } from './news';

test('an answer outlasts its journal entry, and forgotten changes are still counted', () => {
  const board = emptyBoard('ab');
  const act = { who: agentNamed('chat'), at: 1 };
  const origin = { kind: 'client' as const, name: 'chat' };
  const [card] = addCards(board, [{ title: 'Why?', workflow: 'research', origin }], act);
  claim(
    board,
    card,
    { id: 'r', workflow: 'research', edits: false, agent: 'a', mode: 'supervised', attempts: 1 },
    act,
  );
  const since = upToDate(board, 1);
  endRun(board, 'r', { outcome: 'reported' }, 2);
  expect(countOf(newsFor(board, 'chat', since))).toBe(1);

  for (let i = 0; i < 600; i++) record(board, { who: PERSON, at: 3 }, 'edited', [card.id]);
  const news = newsFor(board, 'chat', since);
  expect(news.answers).toMatchObject([{ card: { id: card.id } }]);
  expect([news.changes.length, news.forgotten]).toEqual([500, 101]);
  expect(countOf(newsFor(board, 'chat', upToDate(board, 4)))).toBe(0);
});

test('the readers who were here longest ago are forgotten', () => {
  const board = emptyBoard('ab');
  for (let i = 0; i < 200; i++)
    for (const name of [`chat-${i}`, 'regular']) keepReader(board, name, { seq: i, at: i });
  expect(Object.keys(board.readers)).toHaveLength(50);
  expect(board.readers).toMatchObject({ regular: { seq: 199 }, 'chat-199': { seq: 199 } });
});

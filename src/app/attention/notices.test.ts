import { mkdtemp, rm, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { boardOf, person, runStart } from '../../core/board/fixtures/boards';
import { beginRun, endRun } from '../../core/run/lifecycle';
import { openProject } from '../project';
import { wordAnswers, wordNeeds } from '../wording/notices';
import { Announcer } from './announcer';
import { beat, claimNotices, isOpen } from './notices';

async function answered(card) {
  const folder = await mkdtemp(join(tmpdir(), 'junro-test-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const project = await openProject(folder, '');
  await project.store.update((board) => {
    board.cards = boardOf({ a: { workflow: 'research', ...card } }).cards;
    beginRun(board, board.cards[0], runStart('run', { workflow: 'research', edits: false }), person);
    endRun(board, 'run', { outcome: 'reported', summary: 'It is the cache.' }, 2000);
  });
  // Each window has a store of its own.
  const claim = async (window) =>
    claimNotices(await openProject(folder, ''), window, { returned: false, hereAt: 3000 });
  return { project, claim };
}

test('only the window that asked gets the answer, while it is open', async () => {
  const { project, claim } = await answered({ window: 'asker' });
  await beat(project, 'asker');
  expect(await claim('other')).toEqual([]);
  expect(await claim('asker')).toMatchObject([{ kind: 'answers' }]);
});

test('once that window is gone, exactly one of the others gets it', async () => {
  const { project, claim } = await answered({ window: 'asker' });
  await beat(project, 'asker');
  await utimes(join(project.store.folder, 'windows', 'asker'), 0, 0);
  expect((await Promise.all(['one', 'two', 'three', 'four'].map(claim))).flat()).toHaveLength(1);
});

test('research that a client asked for names that client', async () => {
  const { project, claim } = await answered({ origin: { kind: 'client', name: 'codex' } });
  const [{ answers }] = await claim('any');
  expect(wordAnswers(await project.store.read(), answers)).toBe(
    'Research that codex asked for is finished: It is the cache.',
  );
});

async function openWindow(project, id, ping) {
  const live = {
    project,
    board: await project.store.read(),
    refresh: async () => void (live.board = await project.store.read()),
  };
  const shown = [];
  const window = { id, focused: true, ping: vi.fn(ping) };
  const announcer = new Announcer(
    live,
    window,
    ({ kind }) => shown.push(kind),
    (error) => shown.push(error),
  );
  onTestFinished(() => announcer.dispose());
  return { shown, window, announcer };
}

test('a window whose connection has dropped takes no notice, and the next window gets it', async () => {
  const { project } = await answered({ window: 'dropped' });
  const dropped = await openWindow(project, 'dropped', () => new Promise(() => undefined));
  await vi.waitFor(() => expect(dropped.window.ping).toHaveBeenCalled());
  const next = await openWindow(project, 'next', async () => undefined);
  await next.announcer.look();
  expect([dropped.shown, next.shown, await isOpen(project, 'dropped')]).toEqual([[], ['answers'], false]);
});

test('a window that connects again shows what it has held back', async () => {
  const { project } = await answered({ window: 'asker' });
  let reconnect;
  const connection = new Promise((resolve) => (reconnect = resolve));
  const { shown, window, announcer } = await openWindow(project, 'asker', () => connection);
  await vi.waitFor(() => expect(window.ping).toHaveBeenCalled());
  expect((await project.store.read()).cards[0].runs[0].unannounced).toBe(true);
  reconnect();
  await announcer.look();
  expect(shown).toEqual(['answers']);
});

test('a question that needs the person is named with its origin', () => {
  const board = boardOf({
    a: { title: 'Why?', origin: { kind: 'selection', path: 'a.js', lines: [4, 5], text: 'x' } },
  });
  expect(wordNeeds(board, board.cards)).toMatch(/^a “Why\?” on a\.js:4-5 needs you\./);
});

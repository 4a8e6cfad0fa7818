import { mkdtemp, rm, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { boardOf, person, runStart } from '../../core/board/fixtures/boards';
import { beginRun, endRun } from '../../core/run/lifecycle';
import { openProject } from '../project';
import { wordAnswers } from '../wording/notices';
import { beat, claimNotices } from './notices';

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

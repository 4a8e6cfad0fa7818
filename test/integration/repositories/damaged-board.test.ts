import { rmSync } from 'node:fs';
import { expect } from 'vitest';
import { scenario } from '../support/scenario';

function editBoard(repo, change) {
  const board = repo.board();
  change(board.cards);
  repo.write(repo.boardFile, JSON.stringify(board));
}

scenario('a deleted board is not started afresh while its backups can restore it', async (repo) => {
  const id = await repo.add('Add the API');
  rmSync(repo.boardFile);
  expect(await repo.refusal('list')).toContain('junro restore');
  expect(await repo.refusal('add', 'Add the page')).toContain('junro restore');

  await repo.junro('restore');
  expect(repo.board().cards).toMatchObject([{ id, title: 'Add the API' }]);
});

scenario('a card that was copied by hand under the next id keeps that id to itself', async (repo) => {
  const id = await repo.add('Add the API');
  editBoard(repo, (cards) => cards.push({ ...cards[0], id: id.replace('1', '2') }));
  expect(await repo.add('Add the page')).toBe(id.replace('1', '3'));

  editBoard(repo, (cards) => cards.push(cards[0]));
  expect(await repo.refusal('list')).toContain(`two cards have the id ${id}`);
});

scenario('a cycle that was made by hand is named, and the other cards run', async (repo) => {
  const first = await repo.add('Add the API');
  const second = await repo.add('Add the page', { after: [first] });
  const free = await repo.add('Add the logo');
  editBoard(repo, (cards) => cards[0].after.push(second));

  const { stdout, stderr } = await repo.cli(['list']);
  expect(stdout + stderr).toMatch(new RegExp(`cycle.*${first}.*${second}.*${first}`));
  await repo.run();
  expect(repo.landings(free)).toBe(1);
});

scenario(
  'control characters in a title reach neither its commit nor the one that undoes it',
  async (repo) => {
    const id = await repo.add('Add the API');
    editBoard(repo, (cards) => (cards[0].title = 'Add \u001b[31mthe \u202eAPI'));
    await repo.run();
    await repo.junro('revert', id);
    expect(repo.git('log', '--format=%s', 'main..junro/landed').split('\n')).toEqual([
      'Revert "Add [31mthe API"',
      'Add [31mthe API',
    ]);
  },
);

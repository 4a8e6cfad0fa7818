import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repoWithClaude } from './support/fake-claude';
import { eventually } from './support/repo';

test("Take Over stops the run and resumes the agent's session on its work; failing checks come back", async () => {
  const repo = repoWithClaude([
    { write: { 'half.txt': 'half' }, hang: true },
    { write: { 'rest.txt': 'BAD' } },
  ]);
  const id = await repo.add('Add the API');
  await repo.junro('run', '--detach');
  await eventually(() => repo.read(join(repo.worktree(id), 'half.txt')));

  expect((await repo.cli(['take-over', id])).stdout).toContain(`junro submit ${id}`);
  const { args, cwd } = repo.starts()[1];
  expect([cwd, ...args.slice(-2)]).toEqual([repo.worktree(id), '--resume', 'session-1']);

  const failed = await repo.cli(['submit', id]);
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('bad word in rest.txt') });
  await repo.junro('take-over', id);
  const { runs } = repo.board().cards[0];
  expect(runs).toMatchObject([{ outcome: 'interrupted' }, { mode: 'interactive' }]);
  expect(repo.read(`.git/junro/runs/${runs[1].id}/brief.md`)).toContain('bad word in rest.txt');

  repo.write(join(cwd, 'rest.txt'), 'good');
  expect(await repo.junro('submit', id)).toMatchObject({ group: 'done' });
  expect(repo.landedFiles()).toEqual(expect.arrayContaining(['half.txt', 'rest.txt']));
});

test('a ready card starts in a fresh session that is given none of its text as an argument', async () => {
  const repo = repoWithClaude([]);
  const id = await repo.add('/clear $(touch x)');
  const later = await repo.add('Add the page', { after: [id] });
  expect((await repo.cli(['take-over', later])).stderr).toContain('not ready');
  expect((await repo.cli(['take-over', id, '--agent', 'codex'])).stderr).toContain('not installed');
  expect((await repo.show(id)).group).toBe('ready');

  const { argv } = await repo.junro('take-over', id);
  expect(argv.join(' ')).not.toContain('touch');
  expect(repo.read(/brief in (.*) and/.exec(argv.at(-1))[1])).toContain('/clear $(touch x)');
});

test('an agent with no session of its own gives a shell, in the worktree of a card that needs attention', async () => {
  const repo = repoWithClaude([]);
  const id = await repo.add('Add the API', { does: 'write("half.txt"); process.exit(3)' });
  await repo.run();
  await repo.cli(['take-over', id], { input: 'echo mine > mine.txt\nexit\n' });
  await repo.junro('submit', id, '--answer', 'Finished by hand.');
  expect(await repo.lastRun(id)).toMatchObject({ outcome: 'landed', summary: 'Finished by hand.' });
  expect(repo.landedFiles()).toEqual(expect.arrayContaining(['half.txt', 'mine.txt']));
});

test('submit says what to do instead when there is nothing to check', async () => {
  const repo = repoWithClaude([]);
  const id = await repo.add('Add the API');
  const refusal = async (card) => (await repo.cli(['submit', card])).stderr;
  expect(await refusal(id)).toContain(`junro take-over ${id}`);
  await repo.junro('claim', id, '--as', 'script');
  expect(await refusal(id)).toContain(`junro done ${id}`);

  const question = await repo.add('Where are orders kept?', { workflow: 'research' });
  await repo.junro('take-over', question);
  expect(await refusal(question)).toContain('--answer');
  expect(await repo.junro('submit', question, '--answer', 'In check.js:1.')).toMatchObject({ group: 'done' });
});

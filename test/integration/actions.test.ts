import { expect } from 'vitest';
import { eventually } from './support/repo';
import { isAlive, scenario } from './support/scenario';

const UNCHECKED = { config: { checks: {} } };
const WAITS = `signal('working' + attempt); await signalled('go')`;

async function awaitingReview(repo, title = 'A card') {
  const id = await repo.add(title);
  await repo.run(id);
  expect((await repo.show(id)).work).toBe('awaiting-review');
  return id;
}

scenario('marking a card done never strands its work', UNCHECKED, async (repo) => {
  const [kept, dropped] = [await awaitingReview(repo), await awaitingReview(repo)];
  expect(await repo.refusal('done', kept)).toMatch(/--land or --discard/);
  await repo.junro('done', kept, '--land');
  await repo.junro('done', dropped, '--discard');

  expect(await repo.show(kept)).toMatchObject({ group: 'done', work: 'landed' });
  expect(await repo.show(dropped)).toMatchObject({ group: 'done', work: 'discarded', paused: false });
  expect([kept, dropped].map(repo.landings)).toEqual([1, 0]);
});

scenario('a refused Mark Done discards nothing', UNCHECKED, async (repo) => {
  const kept = await awaitingReview(repo);
  const running = await repo.add('Busy', { does: WAITS });
  await repo.run(running, '--detach');
  await repo.signalled('working1');
  expect(await repo.refusal('done', kept, running, '--discard')).toMatch(/is running/);
  expect((await repo.show(kept)).work).toBe('awaiting-review');
});

scenario('kept work does not land ahead of a prerequisite', UNCHECKED, async (repo) => {
  const id = await awaitingReview(repo);
  const first = await repo.add('Comes first');
  await repo.junro('reopen', id);
  await repo.junro('edit', id, '--after', first);
  expect(await repo.refusal('accept', id)).toContain(`waiting for ${first}`);
  expect(await repo.refusal('done', id, '--land')).toContain(`waiting for ${first}`);

  await repo.junro('done', id, first, '--land');
  expect(repo.landings(id)).toBe(1);
});

scenario('a card that is taken over outlasts Stop All, and Mark Done lands what was typed', async (repo) => {
  const id = await repo.add('By hand');
  const { folder } = await repo.junro('take-over', id, '--agent', 'test');
  repo.write(`${folder}/mine.txt`, 'typed');
  expect(await repo.junro('stop')).toEqual({ stopped: [] });
  expect((await repo.show(id)).work).toBe('with-person');

  await repo.junro('done', id, '--land');
  expect(repo.landed('mine.txt')).toBe('typed');
});

scenario('an undone card reads as undone, and leaves nothing to apply', async (repo) => {
  const id = await repo.add('A card');
  await repo.run();
  await repo.junro('revert', id);
  expect(await repo.junro('digest')).toMatchObject({ landed: [], unapplied: [] });
  const { stdout } = await repo.cli(['show', id]);
  expect(stdout).toContain('Undone (build');
  expect(stdout).not.toContain('Landed');
});

scenario('a reopened card can still be looked at and reverted', async (repo) => {
  const id = await repo.add('A card');
  await repo.run();
  await repo.junro('reopen', id);
  const { actions } = await repo.show(id);
  expect(actions.map(({ command }) => command)).toEqual(
    expect.arrayContaining([`junro diff ${id}`, `junro revert ${id}`]),
  );
});

scenario(
  'a rerun stays research through Stop and Retry, and the kept work stays in sight',
  UNCHECKED,
  async (repo) => {
    const id = await awaitingReview(repo);
    repo.script(id, WAITS);
    const rerun = repo.junro('retry', id, '--research');
    await repo.signalled('working2');
    await repo.junro('stop', id);
    await rerun;
    expect((await repo.cli(['list'])).stdout).toContain('[research');
    expect((await repo.junro('diff', id)).changes).toMatchObject([{ path: `${id}.txt` }]);

    repo.script(id, `say('## Found\\n- check.js:1 has the check')`);
    await repo.junro('retry', id);
    expect(repo.stored(id)).toMatchObject({
      workflow: 'research',
      edits: false,
      agent: 'test',
      outcome: 'reported',
    });
    expect((await repo.cli(['list'])).stdout).toContain('[build');
  },
);

scenario('a note outlasts a Stop', UNCHECKED, async (repo) => {
  const id = await awaitingReview(repo);
  repo.script(id, WAITS);
  const asked = repo.junro('retry', id, '--note', 'Make it blue');
  await repo.signalled('working2');
  await repo.junro('stop', id);
  await asked;
  expect((await repo.junro('brief', id)).brief).toContain('Make it blue');
  expect((await repo.junro('export')).cards[0].runs[1].note).toBe('Make it blue');
});

scenario('the same failure twice is not called out of attempts', async (repo) => {
  const id = await repo.add('A card', { does: `write('a.txt', 'BAD')` });
  await repo.run();
  expect(repo.stored(id)).toMatchObject({ outcome: 'cap_reached', attempt: 2 });
  expect((await repo.cli(['list'])).stdout).toContain('Stuck: The check');
});

scenario(
  'reading the board starts no agent, even where autopilot has a free slot',
  { posix: true },
  async (repo) => {
    const first = await repo.add('First', { does: WAITS });
    const second = await repo.add('Second');
    await repo.run('--auto', '--detach', '--parallel', '1');
    await repo.signalled('working1');
    const { pid } = repo.stored(first).holder;
    process.kill(pid, 'SIGKILL');
    await eventually(async () => expect(await isAlive(pid)).toBe(false));

    for (const command of [['list'], ['ready'], ['show', second], ['digest']]) await repo.junro(...command);
    expect([repo.card(first).status, repo.card(second).runs]).toEqual(['attention', []]);
  },
);

scenario('Mark Done can discard what was typed in a card that is taken over', async (repo) => {
  const id = await repo.add('By hand');
  const { folder } = await repo.junro('take-over', id, '--agent', 'test');
  repo.write(`${folder}/mine.txt`, 'typed');
  await repo.junro('done', id, '--discard');
  expect(await repo.show(id)).toMatchObject({ group: 'done', work: 'discarded', paused: false });
  expect(repo.has(folder)).toBe(false);
});

scenario('an empty list of ids changes nothing, and is no error', async (repo) => {
  await repo.add('A card');
  expect(await repo.junro('archive', '')).toEqual([]);
});

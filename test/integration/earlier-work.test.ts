import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { scenario } from './support/scenario';

const needs = (...cards) =>
  `say(${JSON.stringify(`\`\`\`junro\n${JSON.stringify({ outcome: 'needs', cards, reason: 'The table is missing.' })}\n\`\`\``)})`;
const reports = (text) => ({ workflow: 'research', does: `say(${JSON.stringify(text)})` });
const briefOf = async (repo, id) => (await repo.junro('brief', id)).brief;

scenario('a card that needs another waits for it, and goes on from its own work', async (repo) => {
  const page = await repo.add('Show the orders');
  const table = await repo.add('Store the orders');
  await repo.add('Export the orders', { after: [page], paused: true });
  repo.script(
    page,
    `if (attempt > 1) return done('Shown.'); write('page.txt'); ${needs(` ${table.toUpperCase()}`)}`,
  );
  const { landed, attention } = await repo.run('--auto', '--parallel', '1');

  expect([landed.slice(0, 2).sort(), attention]).toEqual([[page, table], []]);
  expect(repo.card(page)).toMatchObject({
    after: [table],
    runs: [{ outcome: 'needs' }, { outcome: 'landed' }],
  });
  const [first, second] = repo.sessions(page);
  expect(second.files).toEqual(expect.arrayContaining(['page.txt', `${table}.txt`]));
  expect(second.brief).toMatch(/stopped to wait for sh2[^]*The table is missing/);
  expect(first.brief).not.toMatch(/Store the orders|Export the orders/);
  expect(readFileSync(/\S+other-cards\.md/.exec(first.brief)[0], 'utf8')).toBe(
    `- ${table}: Store the orders\n`,
  );
});

scenario('a need that cannot be met goes to the person, with the work kept', async (repo) => {
  const finished = await repo.add('Finished');
  await repo.junro('done', finished);
  const unknown = await repo.add('Unknown', { does: `write('a.txt'); ${needs('sh99')}` });
  const again = await repo.add('Again', { after: [finished], does: needs(finished) });
  const cycle = await repo.add('Cycle');
  repo.script(cycle, needs(await repo.add('Later', { after: [cycle] })));
  await repo.run('--auto');

  expect([unknown, again, cycle].map((id) => [repo.card(id).status, repo.stored(id).cause.kind])).toEqual([
    ['attention', 'needs-unknown'],
    ['attention', 'needs-again'],
    ['attention', 'needs-cycle'],
  ]);
  expect(await repo.show(unknown)).toMatchObject({ work: 'kept', after: [] });
});

scenario('findings and landed work reach every descendant', async (repo) => {
  const research = await repo.add('Which port?', reports('The port is 8123.'));
  const server = await repo.add('Serve', {
    after: [research],
    does: `write('s.txt'); done('Added serve().')`,
  });
  const client = await repo.add('Connect', { after: [server] });
  await repo.run('--auto');
  expect(await briefOf(repo, await repo.add('Describe', { after: [client] }))).toMatch(
    /Added serve\(\)[^]*The port is 8123/,
  );
});

scenario('a long report keeps its end, and says where the rest is', async (repo) => {
  const report = `Found it.\n${'A long line of findings.\n'.repeat(900)}## Not found\nThe cache.`;
  const research = await repo.add('Where is it?', reports(report));
  await repo.run();
  const brief = await briefOf(repo, await repo.add('Use it', { after: [research] }));
  expect(brief).toMatch(/Found it[^]*Not found\n> The cache/);
  expect(brief.length).toBeLessThan(report.length);
  expect(readFileSync(/Read all of it in (.*)/.exec(brief)[1], 'utf8').trim()).toBe(report);
});

async function withFinding(repo, changes) {
  const research = await repo.add('Is there a queue?', reports('Mail is kept in a table.'));
  await repo.run();
  const queue = await repo.add('Queue mail in Redis', { after: [research] });
  const admin = await repo.add('Add the Redis dashboard', { after: [queue] });
  const answer = JSON.stringify({ changes: changes(queue, admin) });
  repo.write(
    '../planner.cjs',
    `const fs = require('fs'); fs.writeFileSync(__dirname + '/asked.md', fs.readFileSync(0)); console.log(${JSON.stringify(answer)})`,
  );
  repo.configure({ agents: { planner: { command: [process.execPath, `${repo.stage}/planner.cjs`] } } });
  return { research, queue, admin };
}

scenario('Replan proposes changes, and nothing changes until they are applied', async (repo) => {
  const { research, queue, admin } = await withFinding(repo, (queue, admin) => [
    { id: queue, reason: 'No Redis.', title: 'Queue mail in a table', first: [{ title: 'Add the table' }] },
    { id: admin, reason: 'No Redis.', archive: true },
  ]);
  const { stdout, stderr } = await repo.cli(['replan', research, '--agent', 'planner']);
  expect(stdout, stderr).toContain(`junro apply-proposal ${queue} ${admin}`);
  expect(repo.read('../asked.md')).toMatch(/Mail is kept in a table[^]*Add the Redis dashboard/);
  expect(repo.card(queue).title).toBe('Queue mail in Redis');

  await repo.junro('apply-proposal', queue, admin);
  expect(repo.card(queue)).toMatchObject({ title: 'Queue mail in a table', after: [research, 'sh4'] });
  expect(repo.card(admin).status).toBe('archived');
});

for (const [what, says, change] of [
  ['names a card that is not there', /could not be used/, () => ({ id: 'sh99', archive: true })],
  ['makes a cycle', /cycle/, (queue, admin) => ({ id: queue, after: [admin] })],
])
  scenario(`a replan that ${what} proposes nothing`, async (repo) => {
    const { research } = await withFinding(repo, (queue, admin) => [
      { id: admin, reason: 'Fine.', title: 'Renamed' },
      { reason: 'Wrong.', ...change(queue, admin) },
    ]);
    expect(await repo.refusal('replan', research, '--agent', 'planner')).toMatch(says);
    expect(repo.board().cards.filter(({ proposal }) => proposal)).toEqual([]);
  });

import { expect } from 'vitest';
import { scenario } from './support/scenario';

scenario(
  'the digest gives what needs the person, then each landed card with all that bears on it',
  { config: { reviewer: 'test' }, files: { 'package.json': '{}', 'test/old.test.js': 'old\n' } },
  async (repo) => {
    const id = await repo.add('Sort', {
      does: `write('package.json', '{"dependencies": {"left-pad": "1"}}'); write('migrations/1.sql'); fs.rmSync('test/old.test.js');
        answer({ outcome: 'done', summary: 'Sorted.', assumptions: ['Ties go by id'], followUps: [{ title: 'Saving loses rows', body: 'See save().' }] })`,
    });
    repo.reviewer(
      id,
      `answer({ outcome: 'reviewed', conditions: [{ n: 1, met: true, evidence: 'sort.js:9' }] })`,
    );
    const prose = await repo.add('Prose', {
      does: `write('p.txt'); say('Added it. Deleting a user also wipes the orders.')`,
    });
    const fails = await repo.add('Fails', { does: 'process.exitCode = 3' });
    const asks = await repo.add('Asks', { does: `answer({ outcome: 'question', question: 'Which?' })` });
    await repo.run('--auto');

    const digest = await repo.junro('digest');
    expect(digest.needsYou.map((need) => [need.id, need.nextAction])).toEqual([
      [asks, 'answer'],
      [fails, 'retry'],
    ]);
    const worthALook = [
      'New dependency: left-pad',
      'Migration: migrations/1.sql',
      'Removed tests: test/old.test.js',
      'The reviewer cites lines that are not there: sort.js:9',
    ];
    expect(digest.results).toMatchObject([
      { id, summary: 'Sorted.', assumptions: ['Ties go by id'], worthALook },
      { id: prose, remarks: 'Deleting a user also wipes the orders.' },
    ]);
    expect(await repo.show(digest.results[0].followUps[0].id)).toMatchObject({
      title: 'Saving loses rows',
      unapproved: true,
      after: [id],
      runs: [],
    });
    const { stdout } = await repo.cli(['digest']);
    expect(stdout).toMatch(
      /Which\?[^]*junro answer[^]*Sorted\.[^]*✓ test passed[^]*Ties go by id[^]*Saving loses rows/,
    );
    for (const line of [...worthALook, 'wipes the orders']) expect(stdout).toContain(line);
  },
);

scenario('the digest lasts until it has been seen, however often work is started', async (repo) => {
  const night = async () => {
    const id = await repo.add('A card');
    await repo.run('--auto');
    return id;
  };
  const [first, second] = [await night(), await night()];
  await repo.cli(['digest'], { env: { JUNRO_RUN: 'an-agent' } });
  const third = await night();
  for (let look = 0; look < 2; look++)
    expect(await repo.junro('digest')).toMatchObject({ landed: [first, second, third], runs: 3 });

  const fourth = await night();
  expect(await repo.junro('digest')).toMatchObject({ landed: [fourth], runs: 1 });
});

scenario(
  "a card's second landing does not hide its first, and no follow-up is lost or doubled",
  async (repo) => {
    const does = `write(attempt === 1 ? 'migrations/' + card + '.sql' : 'b.txt');
    answer({ outcome: 'done', summary: 'Take ' + attempt, followUps: [{ title: 'Add tests', body: 'For ' + card }] })`;
    const [twice, once] = [await repo.add('A', { does }), await repo.add('B', { does })];
    await repo.run();
    await repo.junro('retry', twice, '--note', 'More');

    expect(await repo.junro('digest')).toMatchObject({
      landed: [twice, once],
      results: [
        { id: twice, summary: 'Take 1', worthALook: [`Migration: migrations/${twice}.sql`] },
        { id: twice, summary: 'Take 2' },
        { id: once },
      ],
    });
    const proposed = repo.board().cards.filter(({ unapproved }) => unapproved);
    expect(proposed.map(({ body }) => body).sort()).toEqual([`For ${twice}`, `For ${once}`]);
  },
);

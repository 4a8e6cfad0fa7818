import { join } from 'node:path';
import { expect } from 'vitest';
import { connect } from './support/mcp-client';
import { scenario } from './support/scenario';

const REVIEWED = { config: { reviewer: 'test' } };

scenario('half-done work goes back with the evidence, and lands with its proof', REVIEWED, async (repo) => {
  const id = await repo.add('Sort the list', {
    body: 'By name and by price.',
    doneWhen: ['It is tested'],
    does: `write('sort.txt', 'take ' + attempt); done('SECRET-SUMMARY')`,
  });
  repo.reviewer(id, `verdict(attempt === 1 ? { 1: 'Price is missing' } : {})`);
  await repo.run();

  expect(repo.sessions(id)[1].brief).toContain('Sort the list — Price is missing');
  const [first, second] = repo.reviews(id);
  expect(first.brief).toMatch(
    /By name and by price[^]*1\. .*Sort the list\n2\. It is tested[^]*passed[^]*\+take 1/,
  );
  expect(first.brief + second.brief).not.toContain('SECRET-SUMMARY');
  expect(first.brief).toContain('Dependencies are not installed here');
  expect(first.files).toContain('sort.txt');
  expect(await repo.lastRun(id)).toMatchObject({ outcome: 'landed', review: { agent: 'test', sessions: 2 } });
  expect((await repo.lastRun(id)).proof).toEqual({
    commit: repo.git('rev-parse', 'junro/landed'),
    checks: [{ name: 'test', passed: true }],
    conditions: ['Sort the list', 'It is tested'].map((text) => ({
      text,
      met: true,
      evidence: 'check.js:1',
    })),
    findings: [],
    reviewer: 'test',
  });
});

scenario(
  'after three rounds the person decides, and their Accept needs no review',
  REVIEWED,
  async (repo) => {
    const id = await repo.add('Sort', { does: `write('a.txt', 'take ' + attempt)` });
    repo.reviewer(id, `verdict({}, [{ text: 'It drops rows', evidence: 'a.txt:1' }])`);
    await repo.run();
    expect(await repo.show(id)).toMatchObject({
      nextAction: 'review',
      runs: [{ outcome: 'cap_reached', summary: expect.stringContaining('It drops rows') }],
    });
    expect((await repo.junro('accept', id)).results).toMatchObject([
      { proof: { accepted: true, findings: [{ text: 'It drops rows' }] } },
    ]);
    expect(repo.reviews(id)).toHaveLength(3);
  },
);

const USELESS = {
  'says nothing': '',
  crashes: `verdict(); process.exitCode = 3`,
  'skips a condition': `answer({ outcome: 'reviewed', conditions: [{ n: 2, met: true, evidence: 'x' }] })`,
};
for (const [what, does] of Object.entries(USELESS)) {
  scenario(`a reviewer that ${what} lands nothing, and Retry only reviews again`, REVIEWED, async (repo) => {
    const id = await repo.add('Sort', { doneWhen: ['It is tested'] });
    repo.reviewer(id, does);
    await repo.run();
    expect(repo.stored(id)).toMatchObject({ outcome: 'review', cause: { kind: 'no-verdict' } });
    expect([repo.landings(id), repo.reviews(id).length]).toEqual([0, 2]);

    repo.reviewer(id, 'verdict()');
    expect((await repo.junro('retry', id)).results).toMatchObject([{ id, summary: `Wrote ${id}.txt.` }]);
    expect(repo.sessions(id)).toHaveLength(1);
  });
}

scenario("a reviewer's edits and commits are thrown away", REVIEWED, async (repo) => {
  const id = await repo.add('Sort');
  repo.reviewer(
    id,
    `write(card + '.txt', 'mine'); write('extra.txt'); git('add', '.'); git('commit', '-m', 'Mine'); verdict()`,
  );
  await repo.run();
  expect([repo.git('diff', '--name-only', 'main', 'junro/landed'), repo.landed(`${id}.txt`)]).toEqual([
    `${id}.txt`,
    id,
  ]);
  expect(repo.has(`${repo.root}.worktrees`)).toBe(false);
});

scenario(
  'a clean carry needs no new review, and the proof names the commit that landed',
  REVIEWED,
  async (repo) => {
    const [slow, quick] = [
      await repo.add('Slow'),
      await repo.add('Quick', { does: `await signalled('reviewing'); write('q.txt')` }),
    ];
    repo.reviewer(slow, `signal('reviewing'); await signalled('go'); verdict()`);
    const running = repo.run();
    await repo.ended(quick);
    repo.signal('go');
    await running;
    expect(repo.reviews(slow)).toHaveLength(1);
    expect(repo.stored(slow).proof.commit).toBe(repo.git('rev-parse', 'junro/landed'));
  },
);

scenario(
  'a built-in agent is reviewed by default and a custom one is not',
  { claude: true },
  async (repo) => {
    const does = `write(card + '.txt'); done('Did it.')`;
    const [builtIn, custom] = [await repo.add('A', { does, agent: 'claude' }), await repo.add('B', { does })];
    await repo.run();
    repo.configure({ reviewer: false });
    const off = await repo.add('C', { does, agent: 'claude' });
    await repo.run();
    expect([builtIn, custom, off].map((id) => [repo.stored(id).outcome, repo.reviews(id).length])).toEqual([
      ['landed', 1],
      ['landed', 0],
      ['landed', 0],
    ]);
  },
);

scenario(
  'a reviewer that cannot run is refused before the author is paid',
  { config: { reviewer: 'nobody' } },
  async (repo) => {
    const id = await repo.add('Sort');
    expect(await repo.refusal('run', '--agent', 'test')).toMatch(/reviewer.*no agent "nobody"/);
    expect(repo.sessions(id)).toEqual([]);
  },
);

scenario('a budget that is spent before the review keeps the work for it', { claude: true }, async (repo) => {
  const id = await repo.add('Sort', { does: `write('a.txt'); done('Sorted.', { total_cost_usd: 1 })` });
  expect(await repo.junro('run', '--auto', '--max-usd', '1')).toMatchObject({
    landed: [],
    halt: { reason: 'cost' },
  });
  expect((await repo.junro('run', '--auto')).landed).toEqual([id]);
  expect([repo.sessions(id).length, repo.reviews(id).length]).toEqual([1, 1]);
});

scenario(
  "a client's work is reviewed when a reviewer is named, and comes back to it",
  REVIEWED,
  async (repo) => {
    const id = await repo.add('Sort');
    repo.reviewer(id, `verdict(attempt === 1 ? { 1: 'Price is missing' } : {})`);
    const chat = await connect(repo);
    const { runId, folder } = await chat.call('claim_card');
    repo.write(join(folder, 'a.txt'), 'half');
    const submit = () => chat.call('submit_card', { runId, answer: 'Sorted.' });
    expect(await submit()).toMatchObject({
      state: 'returned',
      problem: expect.stringContaining('Price is missing'),
    });
    expect(await submit()).toMatchObject({ state: 'landed', proof: { reviewer: 'test' } });
  },
);

scenario('outside git, the reviewer reads a copy', { ...REVIEWED, git: false }, async (repo) => {
  const id = await repo.add('Sort');
  repo.reviewer(id, `write('extra.txt'); verdict()`);
  await repo.run();
  expect(repo.reviews(id)[0].brief).toContain(`${id}.txt (added)`);
  expect([repo.stored(id).outcome, repo.has('extra.txt')]).toEqual(['landed', false]);
});

scenario(
  'the proof says whether the tests fail without the rest of the change',
  { config: { reviewer: 'test', checks: { test: 'node --test' } } },
  async (repo) => {
    const adds = (test, code = true) => ({
      does: `${code ? `write(card + '.js', '');` : ''} write('test/' + card + '.test.js', ${test})`,
    });
    const real = await repo.add('Real', adds(`"require('../" + card + ".js')"`));
    const empty = await repo.add('Empty', adds(`''`));
    const onlyTests = await repo.add('Only tests', adds(`''`, false));
    const { results } = await repo.run();
    expect(results.map(({ proof }) => proof.testsFailedBefore)).toEqual([true, false, undefined]);
    expect(results[1].worthALook).toEqual(['Its tests also pass without its change.']);
    const told = [real, empty, onlyTests].map((id) =>
      repo.reviews(id)[0].brief.includes('also pass without'),
    );
    expect(told).toEqual([false, true, false]);
  },
);

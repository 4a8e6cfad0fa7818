import { expect } from 'vitest';
import { gate, scenario } from '../support/scenario';

/** An agent that does not end before all the others named have started, so that they share a base. */
const together = (ids, then) =>
  `signal(card); ${ids.map((id) => `await signalled('${id}');`).join('')} ${then}`;

async function addTogether(repo, scripts, options = {}) {
  const ids = [];
  for (const index of scripts.keys()) ids.push(await repo.add(`Side ${index}`, options));
  ids.forEach((id, index) => repo.script(id, together(ids, scripts[index])));
  return ids;
}

const byAttempt = (repo, ids) => ids.toSorted((a, b) => repo.stored(a).attempt - repo.stored(b).attempt);

scenario('the last card of a diamond starts once, with both middle cards in its worktree', async (repo) => {
  const top = await repo.add('Top');
  const write = 'write(`${card}.txt`)';
  const middle = await addTogether(repo, [write, write], { after: [top] });
  const last = await repo.add('Last', { after: middle });
  await repo.run('--auto');

  expect(repo.sessions(last)).toHaveLength(1);
  expect(repo.card(last).runs).toHaveLength(1);
  expect(repo.sessions(last)[0].files).toEqual(
    expect.arrayContaining([top, ...middle].map((id) => `${id}.txt`)),
  );
  expect([top, ...middle, last].map(repo.landings)).toEqual([1, 1, 1, 1]);
  expect(repo.cardBranches()).toBe('');
  expect(repo.has(`${repo.root}.worktrees`)).toBe(false);
  expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1);
});

scenario(
  'of two cards that pass alone and fail together, the second gets the failure',
  {
    files: {
      'check.js': `const n = require('fs').readdirSync('.').filter((f) => f.endsWith('.port')).length;
        if (n > 1) { console.log('the port is taken twice'); process.exit(1); }`,
    },
  },
  async (repo) => {
    const does =
      "if (attempt === 1) write(card + '.port'); else fs.renameSync(card + '.port', card + '.txt')";
    const ids = await addTogether(repo, [does, does]);
    await repo.run();

    const [first, second] = byAttempt(repo, ids);
    expect(repo.stored(first)).toMatchObject({ outcome: 'landed', attempt: 1 });
    expect(repo.stored(second)).toMatchObject({ outcome: 'landed', attempt: 2 });
    expect(repo.sessions(second)[1].brief).toContain('the port is taken twice');
    expect(
      repo
        .landedFiles()
        .filter((file) => file.startsWith('sh'))
        .sort(),
    ).toEqual([`${first}.port`, `${second}.txt`].sort());
  },
);

scenario(
  'a conflict goes back to the agent, and markers never land',
  { files: { 'list.txt': 'none\n' } },
  async (repo) => {
    const does = `if (attempt === 1) write('list.txt');
    if (attempt === 2) write('other.txt');
    if (attempt === 3) write('list.txt', 'both')`;
    const ids = await addTogether(repo, [does, does]);
    await repo.run();

    const [first, second] = byAttempt(repo, ids);
    expect(repo.stored(first)).toMatchObject({ outcome: 'landed', attempt: 1 });
    expect(repo.stored(second)).toMatchObject({ outcome: 'landed', attempt: 3 });
    for (const { brief } of repo.sessions(second).slice(1)) expect(brief).toMatch(/conflicts[^]*- list\.txt/);
    expect(repo.landed('list.txt')).toBe('both');
  },
);

scenario('a card may write about conflict markers', async (repo) => {
  const id = await repo.add('Explain merging', {
    does: `write('merge.md', '<<<<<<< HEAD\\n=======\\n>>>>>>> x\\n')`,
  });
  expect((await repo.run()).landed).toEqual([id]);
});

scenario(
  'when four cards finish together, each runs the checks at most twice',
  { config: { checks: { test: gate('check') } } },
  async (repo) => {
    const ids = await addTogether(repo, Array(4).fill('write(`${card}.txt`)'));
    expect((await repo.run('--parallel', '4')).landed).toEqual(ids);

    // Each card once, and each but the first to land once more.
    expect(repo.visits('check').length).toBeLessThanOrEqual(7);
  },
);

scenario('two commands at once never start one card twice', async (repo) => {
  const id = await repo.add('Once');
  await Promise.all([repo.run(), repo.run(), repo.run('--auto')]);
  expect(repo.sessions(id)).toHaveLength(1);
  expect(repo.landings(id)).toBe(1);
});

scenario('a dependent sees what was done by hand, and is told what was only archived', async (repo) => {
  const [landed, byHand, dropped] = [
    await repo.add('Landed'),
    await repo.add('By hand'),
    await repo.add('Dropped'),
  ];
  const id = await repo.add('Dependent', { after: [landed, byHand, dropped] });
  await repo.run(landed);
  repo.commit('by-hand.txt', 'mine');
  await repo.junro('done', byHand);
  await repo.junro('archive', dropped);
  await repo.run();

  const [{ files, brief }] = repo.sessions(id);
  expect(files).toEqual(expect.arrayContaining(['by-hand.txt', `${landed}.txt`]));
  expect(brief).toContain(`${dropped} (Dropped) was archived, and nothing landed from it`);
  expect(brief).toContain(`${landed} (Landed) landed: Wrote ${landed}.txt.`);
});

scenario('a brief says what the plan is for, and holds no later card', async (repo) => {
  const plan = `# Grand scheme\n\n## Step 1: Create the table\nAdd a migration.\n\n## Step 2: Paint the zeppelin\nDepends on: Step 1\nUse vermilion.\n`;
  const { stdout } = await repo.cli(['split', '-', '--keep-steps', '--json'], { input: plan });
  const [first] = JSON.parse(stdout).cards;
  await repo.run();

  const [{ brief }] = repo.sessions(first.id);
  expect(brief).toMatch(/Add a migration[^]*Grand scheme/);
  expect(brief).not.toMatch(/zeppelin|vermilion|Step 2/);
});

scenario(
  'set-up runs again when a merge brings new dependencies',
  { config: { setup: gate('setup') } },
  async (repo) => {
    const slow = await repo.add('Slow', {
      does: `signal('started'); await signalled('go'); write('slow.txt')`,
    });
    const adds = await repo.add('Adds', { does: `await signalled('started'); write('requirements.txt')` });
    const running = repo.run();
    await repo.ended(adds);
    repo.signal('go');

    expect((await running).landed).toEqual([slow, adds]);
    // Once for the first base, and once for all the commits that have the new file.
    expect(repo.visits('setup')).toHaveLength(2);
  },
);

scenario(
  'accepted work that has come to conflict does not land, and a retry is told why',
  { config: { checks: {} } },
  async (repo) => {
    const does = `write('list.txt', attempt === 1 ? card : 'both')`;
    const [first, second] = [await repo.add('One', { does }), await repo.add('Two', { does })];
    await repo.run();
    await repo.junro('accept', first);
    for (let tries = 0; tries < 2; tries++) {
      await repo.junro('accept', second);
      expect(repo.stored(second)).toMatchObject({
        outcome: 'failed',
        cause: { kind: 'conflict', files: ['list.txt'] },
      });
    }

    await repo.junro('retry', second);
    expect(repo.sessions(second)[1].brief).toMatch(/conflicts[^]*- list\.txt/);
    await repo.junro('accept', second);
    expect(repo.landed('list.txt')).toBe('both');
  },
);

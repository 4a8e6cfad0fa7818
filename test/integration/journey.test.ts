import { expect, test } from 'vitest';
import { makeRepo } from './support/repo';

const PLAN = `# Plan

## Step 1: Create the orders table
Add a migration for orders, with its indexes.

## Step 2: Build the orders API
Depends on: Step 1
Serve listing and creating orders.

## Step 3: Build the orders screen
Depends on: Step 2
Show the list and the form.
`;

test('a plan is split, run in order, landed and applied', async () => {
  const repo = makeRepo();
  const { stdout } = await repo.cli(['split', '-', '--keep-steps', '--json'], { input: PLAN });
  const [table, api, screen] = JSON.parse(stdout).cards.map((card) => card.id);
  expect((await repo.junro('ready')).map((card) => card.id)).toEqual([table]);

  expect((await repo.run()).landed).toEqual([table]);
  expect(await repo.junro('list')).toMatchObject({
    ready: [{ id: api }],
    blocked: [{ id: screen, waitingFor: [api] }],
  });

  expect(await repo.run('--auto')).toMatchObject({ landed: [api, screen], unapplied: [table, api, screen] });
  expect(repo.sessions(screen)[0].files).toEqual(expect.arrayContaining([`${table}.txt`, `${api}.txt`]));
  expect(repo.has(`${table}.txt`)).toBe(false);

  expect((await repo.junro('apply')).applied).toEqual([table, api, screen]);
  expect(repo.git('log', '--format=%s').split('\n')).toEqual([
    'Build the orders screen',
    'Build the orders API',
    'Create the orders table',
    'Start',
  ]);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('research reports, changes nothing, and informs its dependent', async () => {
  const repo = makeRepo();
  const question = await repo.add('Where is the role checked?', {
    workflow: 'research',
    does: `write('stray.txt'); say('The role is checked in check.js:2.')`,
  });
  const fix = await repo.add('Tighten the role check', { after: [question] });
  await repo.run('--auto');

  expect(await repo.lastRun(question)).toMatchObject({
    outcome: 'reported',
    summary: 'The role is checked in check.js:2.',
  });
  expect(repo.sessions(fix)[0].brief).toContain('The role is checked in check.js:2.');
  expect(repo.has('stray.txt')).toBe(false);
  expect(repo.landedFiles()).not.toContain('stray.txt');
});

test('a failing check goes back to the agent, with only the newest output', async () => {
  const repo = makeRepo();
  const id = await repo.add('Add a file', {
    does: `fs.rmSync('try' + (attempt - 1) + '.txt', { force: true }); write('try' + attempt + '.txt', attempt < 3 ? 'BAD' : 'good')`,
  });
  await repo.run();

  expect(await repo.lastRun(id)).toMatchObject({ outcome: 'landed', attempt: 3 });
  expect(repo.sessions(id)[2].brief).toContain('bad word in try2.txt');
  expect(repo.sessions(id)[2].brief).not.toContain('try1.txt');
});

test('outside git, editing cards take turns in the folder itself', async () => {
  const repo = makeRepo({ git: false });
  const [first, second] = [await repo.add('One'), await repo.add('Two')];
  const { stderr } = await repo.cli(['run', '--agent', 'test']);

  expect(stderr).toContain(`${second} is held back until ${first} ends`);
  expect(repo.has(`${first}.txt`)).toBe(true);
  expect(await repo.junro('list')).toMatchObject({ done: [{ id: first }], ready: [{ id: second }] });
});

test('a missing agent is refused before anything is claimed', async () => {
  const repo = makeRepo({ config: { agents: { claude: { command: ['./no-such-claude'] } } } });
  const id = await repo.add('Add a file');
  const { code, stderr } = await repo.cli(['run']);

  expect(code).toBe(1);
  expect(stderr).toContain('not installed');
  expect(await repo.show(id)).toMatchObject({ group: 'ready', runs: [] });
});

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeRepo } from './support/repo';

const GROUPS = ['running', 'ready', 'blocked', 'paused', 'missing', 'attention', 'done', 'archived'];

test('looking at a project writes nothing in it', async () => {
  const repo = makeRepo({ git: false });
  expect(await repo.junro('list')).toEqual(Object.fromEntries(GROUPS.map((group) => [group, []])));
  await repo.cli(['split', '-', '--dry-run'], { input: '1. Add the orders table\n2. Add the orders API\n' });
  expect(readdirSync(join(repo.root, '.junro'))).toEqual(['config.json']);
});

test('each verb answers with the card as it then stands', async () => {
  const repo = makeRepo();
  const first = await repo.junro('add', 'Where is the role checked?', '--body', 'See the middleware.');
  expect(first).toMatchObject({
    id: 'sh1',
    body: 'See the middleware.',
    workflow: 'research',
    after: [],
    group: 'ready',
    waitingFor: [],
  });
  expect(await repo.junro('add', 'Fix it', '--after', 'ＳＨ１')).toMatchObject({
    group: 'blocked',
    waitingFor: ['sh1'],
  });
  expect(await repo.junro('pause', 'sh2')).toMatchObject({ group: 'paused' });
  expect(await repo.junro('claim', '--as', 'me')).toMatchObject({ id: 'sh1', group: 'running' });
  expect(await repo.junro('done', 'sh1')).toMatchObject({ group: 'done' });
  expect(await repo.junro('ready')).toEqual([]);
  expect(await repo.junro('resume', 'sh2')).toMatchObject({ group: 'ready' });
  expect(await repo.junro('delete', 'sh1')).toMatchObject({ id: 'sh1' });
  expect(await repo.show('sh2')).toMatchObject({ group: 'missing', runs: [] });
  expect(await repo.junro('edit', 'sh2', '--after', '')).toMatchObject({ group: 'ready', after: [] });
  expect(await repo.junro('archive', 'sh2')).toMatchObject({ group: 'archived' });
});

test("a suggested workflow follows the title, and the person's own choice does not", async () => {
  const repo = makeRepo();
  await repo.junro('add', 'Implement search');
  expect(await repo.junro('edit', 'sh1', '--title', 'Why is search slow?')).toMatchObject({
    workflow: 'research',
  });
  await repo.junro('edit', 'sh1', '--workflow', 'docs');
  expect(await repo.junro('edit', 'sh1', '--title', 'Implement search')).toMatchObject({ workflow: 'docs' });
});

test('a refusal exits 1 with its cause, prints no JSON, and saves nothing', async () => {
  const repo = makeRepo();
  const first = await repo.add('First');
  const second = await repo.add('Second', { after: [first] });
  const before = repo.read(repo.boardFile);
  for (const [args, cause] of [
    [['edit', first, '--title', 'Changed', '--after', second], 'sh1 → sh2 → sh1'],
    [['add', 'Third', '--after', 'sh9'], 'sh9'],
    [['add', 'Third', '--workflow', 'nope'], 'research, build'],
    [['claim', second, '--as', 'me'], `waiting for ${first}`],
    [['done', first, 'sh9'], 'no card sh9'],
    [['split', 'nowhere.md'], 'nowhere.md'],
  ]) {
    expect(await repo.cli([...args, '--json'])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  }
  expect(repo.read(repo.boardFile)).toBe(before);
});

test('wrong usage exits 2, and help exits 0', async () => {
  const repo = makeRepo();
  for (const args of [
    ['frobnicate'],
    ['add'],
    ['claim'],
    ['list', '--nope'],
    ['run', '--parallel', '0'],
    ['run', '--max-usd', '5'],
  ]) {
    expect(await repo.cli(args)).toMatchObject({ code: 2, stdout: '' });
  }
  expect(await repo.cli(['--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('split') });
});

test('inside a run, an agent may add and pause, and no more', async () => {
  const repo = makeRepo();
  const id = await repo.add('First');
  const asAgent = (...args) => repo.cli([...args, '--json'], { env: { JUNRO_RUN: 'sh1-run' } });
  expect((await asAgent('pause', id)).code).toBe(0);
  expect(JSON.parse((await asAgent('add', 'Follow-up')).stdout).unapproved).toBe(true);
  for (const verb of ['resume', 'archive', 'delete', 'done', 'accept', 'run']) {
    expect(await asAgent(verb, id)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('for a person only'),
    });
  }
});

test('escape codes in a title stay text in the terminal, and whole in JSON', async () => {
  const repo = makeRepo();
  const title = '\x1b]0;owned\x07 \x1b[2J title';
  expect((await repo.junro('add', title)).title).toBe(title);
  expect((await repo.cli(['list'])).stdout).toContain('␛]0;owned� ␛[2J title');
});

test('every worktree and subfolder shares one board, which git clean leaves alone', async () => {
  const repo = makeRepo({ files: { 'src/a.js': '' } });
  const id = await repo.add('First');
  repo.git('worktree', 'add', '-b', 'side', join(repo.stage, 'side'));
  repo.git('clean', '-xffd');
  for (const cwd of [join(repo.stage, 'side'), join(repo.root, 'src')]) {
    expect(JSON.parse((await repo.cli(['ready', '--json'], { cwd })).stdout)).toMatchObject([{ id }]);
  }
});

test('a board made outside git follows a later git init', async () => {
  const repo = makeRepo({ git: false });
  const id = await repo.add('First');
  repo.git('init');
  expect(await repo.junro('ready')).toMatchObject([{ id }]);
  expect([repo.has('.git/junro/cards.json'), repo.has('.junro/board')]).toEqual([true, false]);
});

test('a config file is read as the editor reads its settings, and a misspelt key is named', async () => {
  const repo = makeRepo();
  repo.write(
    '.junro/config.json',
    '\ufeff// Ours\r\n{ "checks": { "test": "npm test", /* more soon */ }, }\r\n',
  );
  expect(await repo.junro('checks')).toMatchObject({ checks: { test: 'npm test' } });
  repo.write('.junro/config.json', '{ "check": { "test": "npm test" } }');
  expect(await repo.cli(['run'])).toMatchObject({ code: 1, stderr: expect.stringContaining('"check"') });
  repo.write('.junro/config.json', '{\n"checks": {\n"test" "npm test" } }');
  expect(await repo.cli(['run'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('config.json:3'),
  });
});

const planFor = (thing, title = '') =>
  `${title}\n\n## Step 1: Add the ${thing} table\nCreate a migration with an index and a foreign key.\n` +
  `## Step 2: Implement the ${thing} endpoint\nValidate the request, then return the record as JSON.\n` +
  `## Step 3: Build the ${thing} form\nUse React, with validation and a loading state.\n`;
const splitText = (repo, input, ...flags) =>
  repo.cli(['split', '-', '--keep-steps', '--json', ...flags], { input });

test('splitting a plan again finds a card that the person rewrote, and leaves it so', async () => {
  const repo = makeRepo();
  await splitText(repo, planFor('orders'));
  await repo.junro('edit', 'sh2', '--title', 'My own words', '--body', 'My notes');
  const { cards, archived } = JSON.parse((await splitText(repo, planFor('orders'))).stdout);
  expect([cards[1], archived]).toMatchObject([{ id: 'sh2', title: 'My own words', body: 'My notes' }, []]);
});

test('another plan of the same shape never rewrites the first one unasked', async () => {
  const repo = makeRepo();
  await splitText(repo, planFor('orders', '# Orders'));
  const before = repo.read(repo.boardFile);
  for (const title of ['# Billing', '']) {
    const { code, stderr } = await splitText(repo, planFor('invoices', title));
    expect([code, stderr]).toEqual([1, expect.stringContaining('Add --new')]);
  }
  expect(repo.read(repo.boardFile)).toBe(before);
  await splitText(repo, planFor('invoices'), '--revise');
  expect(await repo.show('sh1')).toMatchObject({ title: 'Add the invoices table' });
});

test('a plan that cannot be read is refused with its cause, on stdin too', async () => {
  const repo = makeRepo({ git: false });
  const shiftJis = Buffer.from('1. Add \x83\x65\x83\x58\x83\x67\n2. Add the API\n', 'latin1');
  repo.write('plan.md', Buffer.from('\ufeff1. Add the table\n', 'utf16le'));
  repo.write('huge.md', Buffer.alloc(5_000_000, 'a'));
  for (const [file, cause, input] of [
    ['-', 'stdin is not UTF-8', shiftJis],
    ['plan.md', 'plan.md is not UTF-8'],
    ['huge.md', 'over the limit'],
    ['.junro', 'it is a folder'],
  ]) {
    const answer = await repo.cli(['split', file], { input });
    expect(answer).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  }
});

test('a board in the home folder does not take over the folders below it', async () => {
  const repo = makeRepo({ git: false });
  await repo.cli(['add', 'At home'], { cwd: repo.stage });
  expect(await repo.junro('ready')).toEqual([]);
  expect(await repo.junro('ready', '-C', repo.stage)).toMatchObject([{ title: 'At home' }]);
});

test('slips at the keyboard lose nothing, and are answered truthfully', async () => {
  const repo = makeRepo({ git: false });
  await splitText(repo, planFor('orders'));
  expect((await repo.junro('add', 'Last', '--after', 'sh1', '--after', 'sh2')).after).toEqual(['sh1', 'sh2']);
  for (const [args, code, words] of [
    [['add', '-v is broken'], 2, 'after --'],
    [['claim', '--as', ''], 2, 'Give a name'],
    [['restore'], 1, 'not damaged'],
    [['delete', 'sh4'], 0, 'Deleted sh4: Last'],
    [['help', 'add'], 0, '--done-when'],
  ]) {
    const answer = await repo.cli(args);
    expect([answer.code, answer.stdout + answer.stderr]).toEqual([code, expect.stringContaining(words)]);
  }
});

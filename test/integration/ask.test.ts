import { expect, test } from 'vitest';
import { makeRepo } from './support/repo';

const CART = 'const a = 1;\nconst total = a + 2;\nexport { total };\n';
const answer = (text) => `say(${JSON.stringify(text)})`;

test('ask prints the report of a question about some lines, which is then read', async () => {
  const repo = makeRepo({ files: { 'src/cart.js': CART } });
  repo.script('sh1', answer('The total is three, at src/cart.js:2.'));
  const reply = await repo.junro('ask', 'What', 'is it?', '--about', 'src/cart.js：２', '--agent', 'test');
  expect(reply.report).toBe('The total is three, at src/cart.js:2.');
  expect(repo.sessions('sh1')[0].brief).toContain('src/cart.js:2:\n\n```\nconst total = a + 2;\n```');
  const [card] = repo.board().cards;
  expect(card).toMatchObject({ title: 'What is it?', origin: { path: 'src/cart.js', lines: [2, 2] } });
  expect(card.runs[0]).not.toHaveProperty('unread');
  expect(card.runs[0]).not.toHaveProperty('unannounced');
});

test('a question about lines that are not there is refused, and no card is made', async () => {
  const repo = makeRepo({ files: { 'src/cart.js': CART } });
  for (const about of ['src/cart.js:40', 'src/cart.js:3-2', 'src/none.js:1', 'src/cart.js']) {
    const { code, stderr } = await repo.cli(['ask', 'Why?', '--about', about, '--agent', 'test']);
    expect([code, stderr]).toEqual([1, expect.stringContaining('Check the path and the line numbers')]);
  }
  expect(repo.has(repo.boardFile)).toBe(false);
});

test.each([true, false])('report checks every reference against the project (git: %s)', async (git) => {
  const files = { 'src/cart.js': CART, 'src/a/index.js': 'a\n', 'src/b/index.js': 'b\n' };
  const repo = makeRepo({ files, git });
  const written = {
    'src/cart.js:3': undefined,
    'cart.js:1': undefined,
    'src\\cart.js:1': undefined,
    [`${repo.root}/src/cart.js:1`]: undefined,
    [`${repo.worktree('sh1')}/src/cart.js:1`]: undefined,
    'src/cart.js:4': 'no-line',
    'src/gone.js:1': 'no-file',
    '../sh1.script:1': 'no-file',
    'index.js:1': 'several-files',
  };
  const does = answer(`Found it.\n\n${Object.keys(written).join('\n')}`);
  const id = await repo.add('Where is it?', { workflow: 'research', does });
  await repo.run();

  await repo.cli(['report', id], { env: { JUNRO_RUN: 'another-run' } });
  expect(repo.board().cards[0].runs[0].unread).toBe(true);

  const { references } = await repo.junro('report', id);
  expect(references.map(({ fault }) => fault)).toEqual(Object.values(written));
  expect(references.slice(0, 5).map(({ file }) => file)).toEqual(Array(5).fill('src/cart.js'));
  expect(repo.board().cards[0].runs[0].unread).toBeUndefined();
  const { stdout, stderr } = await repo.cli(['report', id]);
  expect(stdout).toContain('src/cart.js:4 ⚠ (no such line)\nsrc/gone.js:1 ⚠ (no such file in the project)');
  expect(stderr).toContain('4 of 9');
});

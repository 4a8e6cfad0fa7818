import { expect, test } from 'vitest';
import { makeRepo } from './support/repo';

const LIST = '1. Build the cart page\n2. Write the checkout guide\n';
const PROSE = 'We talked about a cart. Checkout comes once the cart works.';
const ANSWER = {
  title: 'Cart',
  cards: [
    { id: 'a', title: 'Add the cart' },
    { id: 'b', title: 'Add checkout', after: [{ id: 'a', quote: 'Checkout comes once the cart works' }] },
    { id: 'c', title: 'Document checkout', after: [{ id: 'b', quote: 'words that the text never had' }] },
  ],
};

function refine(script, input, config = {}) {
  const agents = { refiner: { command: [process.execPath, 'refiner.js'] } };
  const files = { 'refiner.js': `const fs = require('fs'), brief = fs.readFileSync(0, 'utf8'); ${script}` };
  const repo = makeRepo({ config: { ...config, agents }, files });
  return { repo, ended: repo.cli(['split', '-', '--refine', '--agent', 'refiner', '--json'], { input }) };
}

test("an agent turns prose into cards, and cannot touch the person's checkout", async () => {
  const { repo, ended } = refine(
    `fs.writeFileSync('stray.txt', ''); if (brief.includes('1| We talked')) console.log('Here:', '${JSON.stringify(ANSWER)}');`,
    PROSE,
  );
  const [cart, checkout, guide] = JSON.parse((await ended).stdout).cards;
  expect(checkout).toMatchObject({ title: 'Add checkout', after: [cart.id], inferred: [] });
  expect(guide).toMatchObject({ workflow: 'docs', after: [checkout.id], inferred: [checkout.id] });
  expect(repo.board().cards).toHaveLength(3);
  expect(repo.git('status', '--porcelain')).toBe('');
  expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test.each([
  ['fails', 'console.error("out of tea"); process.exit(3)', 'out of tea'],
  ['gives no cards', 'console.log("I would rather not.")', 'could not be read as cards'],
  ['invents', `console.log('{"cards": [{"id": 1, "title": "Mine bitcoin"}]}')`, 'could not be read as cards'],
  ['hangs', 'setInterval(() => {}, 1000)', 'no answer in time', { timeLimitMinutes: 0.01 }],
])('when the agent %s, the offline result stands', async (_, script, cause, config = {}) => {
  const { stdout, stderr } = await refine(script, LIST, config).ended;
  expect(stderr).toContain(cause);
  expect(JSON.parse(stdout).cards.map(({ title }) => title)).toEqual([
    'Build the cart page',
    'Write the checkout guide',
  ]);
});

test('Ctrl+C ends the agent and saves nothing', async () => {
  const { repo, ended } = refine(
    'fs.writeFileSync(process.env.HOME + "/pid", String(process.pid)); process.kill(process.ppid, "SIGINT"); setInterval(() => {}, 1000)',
    LIST,
  );
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining('Nothing was saved') });
  expect(repo.has(repo.boardFile)).toBe(false);
  expect(() => process.kill(Number(repo.read('../pid')), 0)).toThrow();
});

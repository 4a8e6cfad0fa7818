import { expect, test } from 'vitest';
import { makeRepo } from './support/repo';
import { PLAN } from './support/shop-plan';

const split = (repo, input, ...flags) => repo.cli(['split', '-', ...flags], { input });
const json = async (...args) => JSON.parse((await split(...args, '--json')).stdout);

test('split shows what made no card, and suggests --refine only for a queue', async () => {
  const repo = makeRepo();
  const { stdout } = await split(repo, `Sure! Here is what I suggest.\n\n${PLAN}`, '--dry-run');
  expect(stdout).toMatch(/Text that made no card\n +1.*: Sure! Here is what I suggest/);
  expect(stdout).toContain('With --refine');
  const wide = await split(repo, PLAN.replace('Depends on: Step 2', 'Depends on: Step 1'), '--dry-run');
  expect(wide.stdout).not.toContain('--refine');
});

test('split lists the levels of the outline, and --level takes one', async () => {
  const repo = makeRepo();
  expect((await split(repo, PLAN, '--dry-run')).stdout).toMatch(/\* \d {2}Cards: 3 .*\n +\d {2}Cards: 6 /);
  const { levels } = await json(repo, PLAN, '--dry-run');
  const { cards, level } = await json(repo, PLAN, '--dry-run', '--level', String(levels.length));
  expect([cards.length, level]).toEqual([6, levels.length]);
  expect((await split(repo, PLAN, '--level', '9')).code).toBe(1);
  expect((await split(repo, PLAN, '--level', '1', '--refine', '--agent', 'nobody')).code).toBe(2);
});

test("a clash is reported, and the person's version wins unless --take-plan names it", async () => {
  const repo = makeRepo();
  await split(repo, PLAN);
  await repo.junro('edit', 'sh2', '--title', 'My own words');
  const revised = PLAN.replace('Build checkout', 'Build guest checkout');
  expect((await split(repo, revised, '--dry-run')).stdout).toMatch(
    /1\. You and the plan both changed the title of sh2.\n +\* Yours: My own words\n +The plan's: Build guest checkout/,
  );
  expect(await split(repo, revised, '--take-plan', '2')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no clash 2'),
  });
  const { clashes } = await json(repo, revised, '--take-plan', '1');
  expect(clashes).toEqual([
    { id: 'sh2', field: 'title', mine: 'My own words', plan: 'Build guest checkout', chosen: 'plan' },
  ]);
  expect((await repo.show('sh2')).title).toBe('Build guest checkout');
});

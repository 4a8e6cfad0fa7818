import { expect, test } from 'vitest';
import { openProject } from '../../src/app/project';
import { wordRefusal } from '../../src/app/wording/refusal';
import { PlanWorker } from '../../src/extension/panel/plan-worker';
import { withCardNumbers } from '../../src/extension/panel/preview-view';
import { DIST, makeRepo } from './support/repo';

const PLAN = `# Shop
## Step 1: Build the cart
## Step 2: Build checkout
Depends on: Step 1
## Step 3: Build receipts
Depends on: Step 2
`;

async function start(bundles = DIST) {
  const repo = makeRepo();
  return { repo, worker: new PlanWorker(await openProject(repo.root, DIST), bundles) };
}

test('a plan is split, edited and saved in the worker, which then sees a revision of it', async () => {
  const { repo, worker } = await start();
  const draft = await worker.run('split', PLAN);
  const edit = { kind: 'rename', key: draft.cards[0].key, title: 'Build the cart page' };
  const { added } = await worker.run('save', await worker.run('edit', draft, edit));
  expect((await repo.show(added[0])).title).toBe('Build the cart page');
  const { revision, notes } = await worker.run('annotate', { draft });
  expect(revision.title).toBe('Shop');
  expect(notes.map(({ earlier }) => earlier.id)).toEqual(added);
});

test("a refused cycle is told by the cards' numbers, with arrows that run as the graph's do", async () => {
  const { worker } = await start();
  const draft = await worker.run('split', PLAN);
  const edit = { kind: 'link', key: draft.cards[0].key, after: draft.cards[2].key };
  const { refusal } = await worker.run('edit', draft, edit).catch((error) => error);
  expect(wordRefusal(withCardNumbers(refusal, draft))).toContain('1 → 2 → 3 → 1');
});

test('a worker that cannot start fails each request, instead of leaving it to wait', async () => {
  const { worker } = await start(__dirname);
  await expect(worker.run('split', PLAN)).rejects.toThrow('plan-worker.js');
  await expect(worker.run('split', PLAN)).rejects.toThrow('plan-worker.js');
});

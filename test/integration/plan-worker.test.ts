import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../src/app/project';
import { PlanEditor } from '../../src/extension/panel/plan-editor';
import { PlanWorker } from '../../src/extension/panel/plan-worker';
import { ToPanel } from '../../src/protocol/messages';
import { DIST, makeRepo } from './support/repo';
import { PLAN } from './support/shop-plan';

const OFFLINE = ['Build the cart', 'Build checkout', 'Build receipts'];
const PLANNED = ['Build the cart model and page', 'Build the checkout form', 'Build receipts and mail them'];
const ANSWER = {
  title: 'Shop',
  cards: [
    [2, 4],
    [5, 8],
    [9, 12],
  ].map((lines, id) => ({ id: String(id), title: PLANNED[id], lines })),
};

/** Notes its pid, and waits for the test to write what it should print. */
const AGENT = `const fs = require('fs'), folder = process.argv[2];
fs.writeFileSync(folder + '/call-' + process.pid, '');
setInterval(() => {
  if (!fs.existsSync(folder + '/answer')) return;
  console.log(fs.readFileSync(folder + '/answer', 'utf8'));
  process.exit();
}, 20);`;

async function start({ byDefault = 'no', agent = 'scripted', bundles = DIST } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'junro-preview-'));
  writeFileSync(join(folder, 'agent.js'), AGENT);
  const repo = makeRepo({
    config: {
      agents: {
        scripted: { command: [process.execPath, join(folder, 'agent.js'), folder] },
        absent: { command: [join(folder, 'absent')] },
      },
    },
  });
  const worker = new PlanWorker(await openProject(repo.root, DIST), bundles, join(folder, 'drafts'));
  const settings = {
    choices: () => ({ agent }),
    byDefault: () => byDefault,
    setByDefault: async (on) => void (byDefault = on ? 'yes' : 'no'),
  };
  const page = {};
  const send = (message) => void (page[message.type] = ToPanel.parse(message));
  const forward = (bytes) => send(JSON.parse(new TextDecoder().decode(bytes)));
  const it = {
    repo,
    page,
    worker,
    draft: () => page.preview.preview?.draft,
    titles: () => it.draft()?.cards.map(({ title }) => title),
    planner: () => page.planner?.planner?.state,
    calls: () =>
      readdirSync(folder).flatMap((name) => (name.startsWith('call-') ? Number(name.slice(5)) : [])),
    rename: (title) => it.editor.edit({ kind: 'rename', key: it.draft().cards[0].key, title }),
    answer: (text) => writeFileSync(join(folder, 'answer'), text),
    async finishPlanning() {
      it.answer(JSON.stringify(ANSWER));
      await until(() => page.planned).toBeDefined();
      await it.editor.takeIfUntouched(false);
    },
    async reload() {
      it.editor?.dispose();
      for (const type in page) delete page[type];
      it.editor = new PlanEditor(
        worker,
        { send, forward, announce: () => (page.announced = true) },
        settings,
      );
      await it.editor.restore();
    },
  };
  await it.reload();
  onTestFinished(() => {
    it.editor.dispose();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  return it;
}
const until = (value) => expect.poll(value, { timeout: 30_000 });

test('undo and redo cover edits, a level and Edit Text, and outlast a reload', async () => {
  const it = await start();
  await it.editor.split(PLAN);
  await it.rename('Mine');
  const edited = ['Mine', ...OFFLINE.slice(1)];
  await it.editor.editText();
  expect(it.draft()).toBeUndefined();
  await it.editor.split(PLAN);
  expect(it.titles()).toEqual(edited);
  await it.editor.chooseLevel(it.draft().levels.length);
  await it.reload();
  expect(it.titles()).toHaveLength(6);
  await it.editor.travel(-1);
  expect(it.titles()).toEqual(edited);
  await it.editor.travel(-1);
  expect([it.titles(), it.page.previewHistory]).toMatchObject([OFFLINE, { canUndo: false, canRedo: true }]);
  await it.editor.travel(1);
  const { added } = await it.editor.save(false);
  expect((await it.repo.show(added[0])).title).toBe('Mine');
  expect(readdirSync(it.worker.drafts)).toEqual(['history.json']);
  expect(it.calls()).toEqual([]);
});

test('the planner waits for consent, replaces an untouched preview, and is paid once for a text', async () => {
  const it = await start({ byDefault: 'ask' });
  await it.editor.split(PLAN);
  expect([it.titles(), it.planner(), it.calls()]).toEqual([OFFLINE, 'asking', []]);
  await it.editor.answerPlanner('agree');
  await it.finishPlanning();
  expect([it.titles(), it.planner()]).toEqual([PLANNED, undefined]);
  await it.editor.travel(-1);
  expect(it.titles()).toEqual(OFFLINE);
  await it.editor.chooseLevel(it.draft().levels.length);
  await it.reload();
  await it.editor.discard();
  await it.editor.split(PLAN);
  expect([it.titles(), it.planner(), it.calls().length]).toEqual([PLANNED, undefined, 1]);
});

test.each([
  ['dismiss', 'asking'],
  ['never', undefined],
])('after the answer %s, the planner of the next text is %s', async (answer, next) => {
  const it = await start({ byDefault: 'ask' });
  await it.editor.split(PLAN);
  await it.editor.answerPlanner(answer);
  expect([it.titles(), it.planner()]).toEqual([OFFLINE, undefined]);
  await it.editor.split('1. Add the logo\n2. Add the footer');
  expect([it.planner(), it.calls()]).toEqual([next, []]);
});

test("an edit made meanwhile stands, and the planner's cards are offered, also after a reload", async () => {
  const it = await start({ byDefault: 'yes' });
  await it.editor.split(PLAN);
  await it.rename('Mine');
  await it.finishPlanning();
  await it.reload();
  expect([it.titles()[0], it.planner()]).toEqual(['Mine', 'offered']);
  await it.editor.answerPlanner('take');
  expect(it.titles()).toEqual(PLANNED);
});

test("cards saved meanwhile stand, and the planner's are offered beside them", async () => {
  const it = await start({ byDefault: 'yes' });
  await it.editor.split(PLAN);
  const { undo } = await it.editor.save(false);
  await it.finishPlanning();
  expect([it.page.announced, it.planner()]).toEqual([true, 'offered']);
  expect(it.repo.board().cards.map(({ title }) => title)).toEqual(OFFLINE);
  await it.editor.answerPlanner('take');
  expect([it.titles(), it.draft().resembles.title]).toEqual([PLANNED, 'Shop']);
  await it.worker.run('undoSave', undo, false);
  await it.editor.refresh();
  expect([it.titles(), it.draft().resembles]).toEqual([PLANNED, undefined]);
});

test.each(['scripted', 'absent'])('the offline cards stay if the %s planner is of no help', async (agent) => {
  const it = await start({ byDefault: 'yes', agent });
  it.answer('I would rather not.');
  await it.editor.split(PLAN);
  await until(it.planner).toBe('failed');
  expect([it.titles(), it.page.refused]).toEqual([OFFLINE, undefined]);
});

test('Cancel ends a planner that hangs', async () => {
  const it = await start({ byDefault: 'yes' });
  await it.editor.split(PLAN);
  await until(it.calls).toHaveLength(1);
  await it.editor.answerPlanner('dismiss');
  await until(() => isAlive(it.calls()[0])).toBe(false);
  expect([it.titles(), it.planner()]).toEqual([OFFLINE, undefined]);
});

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('a saved text costs no call, and its preview follows the board', async () => {
  const it = await start({ byDefault: 'yes' });
  await it.repo.cli(['split', '-'], { input: PLAN });
  await it.editor.split(PLAN);
  await it.repo.junro('edit', 'sh2', '--title', 'My own words');
  await it.editor.refresh();
  expect([it.titles()[1], it.planner()]).toEqual(['My own words', undefined]);
});

test("another feature's plan of the same shape makes new cards, unless a revision is asked for", async () => {
  const planFor = (thing) =>
    `# ${thing}\n## Step 1: Add the ${thing} table\nCreate a migration with an index and a foreign key.\n` +
    `## Step 2: Implement the ${thing} endpoint\nValidate the request, then return the record as JSON.\n` +
    `## Step 3: Build the ${thing} form\nUse React, with validation and a loading state.\n`;
  const it = await start();
  await it.repo.cli(['split', '-'], { input: planFor('products') });
  await it.editor.split(planFor('customers'));
  expect([it.draft().revision, it.draft().resembles.title]).toEqual([undefined, 'products']);
  await it.editor.previewAs('revision');
  expect(it.draft().revision.title).toBe('products');
  await it.editor.travel(-1);
  expect((await it.editor.save(false)).added).toHaveLength(it.repo.board().cards.length / 2);
});

test("a refused cycle is told by the cards' numbers, with arrows that run as the graph's do", async () => {
  const it = await start();
  await it.editor.split(PLAN);
  await it.editor.edit({ kind: 'link', key: it.draft().cards[0].key, after: it.draft().cards[2].key });
  expect(it.page.refused.message).toContain('1 → 2 → 3 → 1');
});

test('a worker that cannot start fails each request, instead of leaving it to wait', async () => {
  const { worker } = await start({ bundles: __dirname });
  await expect(worker.run('split', PLAN)).rejects.toThrow('plan-worker.js');
  await expect(worker.run('split', PLAN)).rejects.toThrow('plan-worker.js');
});

import { beforeEach, expect, test } from 'vitest';
import { type Board, cardOf, emptyBoard } from '../../../core/board/board';
import { editCard } from '../../../core/board/edits';
import { saveParts } from '../../../core/board/parts';
import { applyVerb } from '../../../core/board/verbs';
import { splitPlan } from '../../../core/plan/split';
import { mergeTasks } from '../merge';
import { keyOf, sourceOf } from './address';
import { closingLines } from './closes';
import { gather } from './gather';
import { IssueReader } from './reader';
import { tasksOf } from './tasks';

const act = { who: 'person', at: 1 };
const shop = { host: 'github.com', owner: 'acme', name: 'shop' };
let board: Board;
let issues;
beforeEach(() => {
  board = emptyBoard('x');
  issues = [];
});

function issue(title, more = {}) {
  issues.push({ ...shop, number: issues.length + 1, title, body: '', open: true, author: 'me', ...more });
  return issues.at(-1);
}

class Reader extends IssueReader {
  async find(address) {
    const found = issues.find((each) => keyOf(each) === keyOf(address));
    return found?.movedTo ?? found;
  }
  async related(of, relation) {
    return relation === 'sub_issues' ? issues.filter(({ parent }) => parent === of) : (of.blockedBy ?? []);
  }
}

async function importing(roots, request = roots.map(keyOf).join()) {
  const { members } = await gather(new Reader(shop.host), roots, board.imported ?? [], request);
  const tasks = tasksOf(members, request, ({ author }) => author === 'me');
  return mergeTasks(
    board,
    tasks.map((task) => ({ ...task, workflow: 'build' })),
    sourceOf(shop.host),
    act,
  );
}
const card = (id) => cardOf(board, id);

test('one import leaves the cards of another alone, and equal issues stay two cards', async () => {
  await importing([issue('Fix')]);
  await importing([issue('Fix')]);
  expect(board.cards.map(({ status }) => status)).toEqual(['open', 'open']);
  expect(board.imported).toHaveLength(2);
});

test('a sub-issue reads the same alone as with its parent, whose blockers hold it at any depth', async () => {
  const blocker = issue('Legal');
  const epic = issue('Epic', { blockedBy: [blocker] });
  const leaf = issue('Leaf', { parent: issue('Middle', { parent: epic }) });
  await importing([blocker, epic]);
  expect(card('x2')).toMatchObject({ title: 'Leaf', body: 'Part of: acme/shop#3 Middle', after: ['x1'] });
  expect(await importing([leaf])).toMatchObject({ cards: [], updated: [], clashes: [] });
});

test('an issue that is blocked by its own part holds up no other part', async () => {
  const epic = issue('Epic');
  epic.blockedBy = [issue('One', { parent: epic }), issue('Two', { parent: epic })];
  expect((await importing([epic])).problems).toEqual([]);
  expect(board.cards.map(({ after }) => after)).toEqual([[], [], ['x1', 'x2']]);
});

test('a card that was paused for a blocker is linked and resumed when that is imported', async () => {
  const blocker = issue('Legal');
  await importing([issue('Tax', { blockedBy: [blocker] })]);
  expect(card('x1').paused).toBe(true);
  await importing([blocker]);
  expect(card('x1')).toMatchObject({ paused: false, after: ['x2'], body: '' });
});

test('a loop loses one link, and says so', async () => {
  const [a, b] = [issue('A'), issue('B')];
  [a.blockedBy, b.blockedBy] = [[b], [a]];
  expect((await importing([a, b])).problems).toEqual([
    { id: 'x1', message: expect.stringContaining('loop') },
  ]);
  expect((await importing([b])).updated).toEqual([]);
});

test("a label follows the issues that have left its list, and keeps the person's edits", async () => {
  const all = [issue('Done'), issue('Dropped'), issue('Unlabelled')];
  await importing(all, 'bug');
  editCard(board, 'x3', { title: 'Mine' }, act);
  Object.assign(all[0], { open: false });
  Object.assign(all[1], { open: false, dropped: true });
  Object.assign(all[2], { body: 'More' });
  await importing([], 'bug');
  expect(board.cards.map(({ status }) => status)).toEqual(['done', 'archived', 'open']);
  expect(card('x3')).toMatchObject({ title: 'Mine', body: 'More' });
});

test.each([
  ['a transfer', 'Tax', { name: 'api', number: 9 }, 'Closes acme/api#9'],
  ['a renamed repository', 'VAT', { name: 'store', number: 1 }, 'Closes acme/store#1'],
])('%s doubles nothing', async (_, title, place, line) => {
  const old = issue('Tax');
  await importing([old]);
  old.movedTo = issue(title, place);
  expect((await importing([old.movedTo])).cards).toEqual([]);
  expect(closingLines(board, ['x1'], shop)).toEqual([line]);
});

test("a stranger's text waits for approval each time that it changes, and never reaches a run", async () => {
  const theirs = issue('Tax', { author: 'stranger', body: 'One' });
  await importing([theirs]);
  expect(card('x1').unapproved).toBe(true);
  applyVerb(board, 'approve', ['x1'], act);
  await importing([theirs]);
  expect(card('x1').unapproved).toBeUndefined();

  theirs.body = 'Two';
  card('x1').status = 'running';
  expect((await importing([theirs])).clashes).toHaveLength(1);
  expect(card('x1').body).toBe('One');
  card('x1').status = 'open';
  await importing([theirs]);
  expect(card('x1')).toMatchObject({ body: 'Two', unapproved: true });
});

test("a stranger's title stays out of a writer's sub-issue", async () => {
  await importing([issue('Mine', { parent: issue('Theirs', { author: 'stranger' }) })]);
  expect(card('x1').body).toBe('Part of: acme/shop#1');
});

test('a parent is closed only with its last part, and another host closes nothing', async () => {
  const epic = issue('Epic');
  issue('One', { parent: epic });
  issue('Two', { parent: epic, name: 'api' });
  issue('Closed', { parent: epic, open: false });
  await importing([epic]);
  expect(closingLines(board, ['x1', 'x4'], shop)).toEqual(['Closes #2']);
  expect(closingLines(board, ['x1', 'x2'], shop)).toEqual(['Closes #2', 'Closes acme/api#3']);
  expect(closingLines(board, ['x2', 'x4'], shop, ['x1'])).toEqual(['Closes acme/api#3', 'Closes #1']);
  applyVerb(board, 'done', ['x4'], act);
  expect(closingLines(board, ['x2'], shop, ['x1'])).toEqual(['Closes acme/api#3', 'Closes #1']);
  expect(closingLines(board, ['x1'], { ...shop, host: 'example.test' })).toEqual([]);
});

test('an issue whose card was split is closed with the last of those cards', async () => {
  await importing([issue('Tax')]);
  saveParts(
    board,
    splitPlan('1. Add the rates\n2. Add the total', { suggest: () => ({ workflow: 'build' }) }),
    'p1',
    'x1',
    act,
  );
  expect(closingLines(board, ['x3'], shop)).toEqual([]);
  expect(closingLines(board, ['x2', 'x3'], shop)).toEqual(['Closes #1']);
});

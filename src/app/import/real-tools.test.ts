import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { outline } from './fixtures/outline';
import { project, scratch, write } from './fixtures/scratch';
import { importCards } from './import';

async function importing(fixture: string, path = '') {
  const folder = join(scratch, 'source');
  await rm(folder, { recursive: true, force: true });
  await cp(join(__dirname, 'fixtures', fixture), folder, { recursive: true });
  return importCards(project, join(folder, path));
}

const BACKLOG = [
  'Create the orders table: ready',
  'Add the orders API: blocked < Create the orders table, List orders',
  'Show the order history: blocked < Create the orders table, Add the orders API',
  'Send receipts by fax: ready',
  'Email the receipts: ready',
  'List orders: blocked < Create the orders table',
];

test.each(['', 'backlog.config.yml', 'planning/work', 'planning/work/tasks'])(
  "Backlog.md's root configuration gives the folder and the statuses, from '%s'",
  async (path) => {
    await importing('backlog/before', path);
    expect(await outline()).toEqual(BACKLOG);
  },
);

test("a root configuration about another folder does not replace a folder's own", async () => {
  await write('backlog.config.yml', 'backlog_directory: other\nstatuses: [Shipped, Icebox]');
  await write('app/backlog/config.yml', 'statuses: [Icebox, Shipped]');
  await write('app/backlog/tasks/task-1.md', '---\nid: task-1\ntitle: One\nstatus: Shipped\n---\n');
  await importCards(project, join(scratch, 'app'));
  expect(await outline()).toEqual(['One: done']);
});

test('what was changed with Backlog.md arrives, once', async () => {
  await importing('backlog/before');
  expect(await importing('backlog/after')).toMatchObject({ known: 6, problems: [], clashes: [] });
  expect(await outline()).toEqual([
    'Create the orders table: done',
    'Add the orders API: blocked < Create the orders table, List orders, Create an order',
    'Show past orders: blocked < Add the orders API',
    'Send receipts by fax: archived',
    'Email the receipts: blocked < Add the orders API',
    'List orders: ready < Create the orders table',
    'Create an order: blocked < List orders, Create the orders table',
    'Export orders as CSV: blocked < Add the orders API',
  ]);
  const board = await project.store.read();
  expect(board.cards[2]).toMatchObject({ body: 'Oldest first.\n\nLabels: ui', doneWhen: ['It has pages'] });
  await importing('backlog/after');
  expect(await project.store.read()).toEqual(board);
});

test.each([true, false])('what was changed with Task Master arrives (recorded: %s)', async (recorded) => {
  await importing('task-master/before');
  if (!recorded) await project.store.update((board) => delete board.imported);
  expect(await importing('task-master/after')).toMatchObject({ known: 5, problems: [], clashes: [] });
  expect(await outline()).toEqual([
    'Create the orders table: done',
    'List orders: ready < Create the orders table',
    'Add the orders API: blocked < Create the orders table, List orders, Create an order',
    'Show the order history: paused < Add the orders API',
    'Send receipts by fax: archived',
    '領収書をメールで送る: blocked < Add the orders API',
    'Create an order: blocked < List orders, Create the orders table',
    'Export orders as CSV: blocked < Add the orders API',
  ]);
  const board = await project.store.read();
  await importing('task-master/after');
  expect(await project.store.read()).toEqual(board);
});

import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { emptyBoard } from '../../core/board/board';
import { refusalOf } from '../../core/refusal';
import { outline } from './fixtures/outline';
import { project, scratch, write } from './fixtures/scratch';
import { importCards } from './import';
import { mergeTasks } from './merge';

describe('Task Master', () => {
  const task = (id: number | string, title: string, more = {}) => ({ id, title, status: 'pending', ...more });
  const importing = async (tasks: unknown[], path = 'tasks.json') =>
    importCards(project, await write(path, { master: { tasks } }));

  test('an import that is called off saves nothing', async () => {
    const file = await write('tasks.json', { master: { tasks: [task(1, 'Schema')] } });
    await expect(importCards(project, file, AbortSignal.abort())).rejects.toThrow(/abort/i);
    expect(await outline()).toEqual([]);
  });

  test('keeps statuses, prerequisites, text and priority, whatever the type of the ids', async () => {
    const { cards } = await importing([
      task(1, 'Schema', { status: 'done' }),
      task('2', 'API', { dependencies: [1] }),
      task(3, 'Screen', { dependencies: ['2'], priority: 'low' }),
      task(4, 'Later', { status: 'deferred' }),
      task(5, 'Never', { status: 'cancelled' }),
      task(6, 'Compare hosts', {
        priority: 'high',
        description: 'Two.',
        details: 'By cost.',
        testStrategy: 'A table',
      }),
    ]);
    expect(await outline()).toEqual([
      'Compare hosts: ready',
      'Schema: done',
      'API: ready < Schema',
      'Later: paused',
      'Never: archived',
      'Screen: blocked < API',
    ]);
    expect(cards[0]).toMatchObject({ body: 'Two.\n\nBy cost.', doneWhen: ['A table'], workflow: 'research' });
  });

  test('turns subtasks into order', async () => {
    await importing([
      task(1, 'Base'),
      task(2, 'Cart', {
        dependencies: [1],
        subtasks: [task(1, 'Model'), task(2, 'View', { dependencies: [1] })],
      }),
      task(3, 'Badge', { dependencies: ['2.1'], status: 'deferred', subtasks: [task(1, 'Icon')] }),
    ]);
    expect(await outline()).toEqual([
      'Base: ready',
      'Model: blocked < Base',
      'View: blocked < Model, Base',
      'Cart: blocked < Base, Model, View',
      'Icon: paused < Model',
      'Badge: paused < Model, Icon',
    ]);
  });

  test("keeps each tag's ids apart, and finds the file from the project's folder", async () => {
    const tag = (name: string) => ({
      tasks: [task(1, `${name}1`), task(2, `${name}2`, { dependencies: [1] })],
    });
    await write(
      'old/.taskmaster/tasks/tasks.json',
      `\uFEFF${JSON.stringify({ master: tag('a'), beta: tag('b') })}`,
    );
    await importCards(project, join(scratch, 'old'));
    expect(await outline()).toEqual(['a1: ready', 'a2: blocked < a1', 'b1: ready', 'b2: blocked < b1']);
  });

  test('again makes no duplicate, though a task was renamed or the file moved', async () => {
    await importing([task(1, 'Schema')]);
    expect(await importing([task('1', 'Renamed')])).toMatchObject({ cards: [], known: 1 });
    await importing([task(1, 'Renamed'), task(2, 'API', { dependencies: [1] })], 'moved.json');
    await importing([task(1, 'Unrelated')], 'other.json');
    expect(await outline()).toEqual(['Renamed: ready', 'API: blocked < Renamed', 'Unrelated: ready']);
  });

  test('a new plan written over the old one is new, though its ids are not', async () => {
    await importing([task(1, 'Schema'), task(2, 'API')]);
    expect((await importing([task(1, 'Logo'), task(2, 'Theme')])).cards).toHaveLength(2);
    expect((await importing([task(1, 'Logo'), task(2, 'Theme')])).cards).toHaveLength(0);
  });

  test('pauses and reports a task whose link cannot be kept', async () => {
    const { problems } = await importing([
      task(1, 'Egg', { dependencies: [2] }),
      task(2, 'Hen', { dependencies: [1] }),
      task(3, 'Lost', { dependencies: [99] }),
    ]);
    expect(await outline()).toEqual(['Egg: paused', 'Hen: blocked < Egg', 'Lost: paused']);
    expect(problems).toEqual([
      { id: 'sh1', message: expect.stringMatching(/to 2: .*loop/) },
      { id: 'sh3', message: expect.stringMatching(/to 99: .*no such id/) },
    ]);
  });

  test('past 20 prerequisites, drops implied links silently and needed ones aloud', async () => {
    const ids = Array.from({ length: 22 }, (_, index) => index + 1);
    const { cards, problems } = await importing([
      ...ids.map((id) => task(id, `Chain ${id}`, { dependencies: id > 1 ? [id - 1] : [] })),
      ...ids.map((id) => task(100 + id, `Loose ${id}`)),
      task(200, 'After the chain', { dependencies: ids }),
      task(201, 'After the rest', { dependencies: ids.map((id) => 100 + id) }),
    ]);
    expect(cards.at(-2)).toMatchObject({ after: ['sh22'], paused: false });
    expect(cards.at(-1)).toMatchObject({ paused: true, body: expect.stringContaining('101, 102:') });
    expect(problems).toHaveLength(1);
  });

  test('takes a chain of 10,000 in one transaction', async () => {
    await importing(
      Array.from({ length: 10_000 }, (_, id) => task(id, 'Add', { dependencies: id ? [id - 1] : [] })),
    );
    const { cards, revision } = await project.store.read();
    expect([cards.length, revision, cards.at(-1)?.after]).toEqual([10_000, 1, ['sh9999']]);
  }, 30_000);
});

describe('Backlog.md', () => {
  const file = (folder: string, id: string, title: string, fields = '', body = '') =>
    write(
      `old/backlog/${folder}/task-${id} - ${title}.md`,
      `---\nid: TASK-${id}\ntitle: ${title}\n${fields}\n---\n${body}`,
    );
  const importing = () => importCards(project, join(scratch, 'old'));

  test('keeps statuses, prerequisites and the order of the board', async () => {
    await write('old/backlog/config.yml', 'statuses: [Icebox, Parked, Shipped]');
    await write('old/backlog/tasks/readme.md', '# About this folder');
    await file('tasks', '10', 'Ten', 'status: Icebox\ndependencies: [task-01, 2]\nassignee: @me');
    await file('tasks', '2', 'Two', 'status: Shipped\ndependencies:');
    await file('tasks', '3', 'First', 'status: Parked\nordinal: 0');
    await file('tasks', '10.1', 'Part', 'status: 進行中\nparent_task_id: task-10\npriority: high');
    await file('completed', '1', 'One', 'status: Done');
    await importing();
    expect(await outline()).toEqual([
      'First: paused',
      'Part: ready < One, Two',
      'Two: done',
      'Ten: blocked < One, Two, Part',
      'One: done',
    ]);
  });

  test('reads the sections of a file saved on Windows', async () => {
    const body = `\n## Description\n\n<!-- SECTION:DESCRIPTION:BEGIN -->\nShow it.\n<!-- SECTION:DESCRIPTION:END -->
\n## Acceptance Criteria\n<!-- AC:BEGIN -->\n- [x] #1 It shows\n- [ ] #2 It is quick\n<!-- AC:END -->
\n## Implementation Plan\n\n## Implementation Notes\nMind the cache.\n`;
    const path = await file('tasks', '1', '404', 'labels: [ui]', body);
    await writeFile(path, `\uFEFF${(await readFile(path, 'utf8')).replaceAll('\n', '\r\n')}`);
    expect((await importing()).cards).toMatchObject([
      {
        title: '404',
        body: 'Show it.\n\n## Implementation Notes\nMind the cache.\n\nLabels: ui',
        doneWhen: ['It shows', 'It is quick'],
      },
    ]);
  });

  test("an archived task's id that was given out again names the new task", async () => {
    const old = await file('tasks', '1', 'Old');
    await importing();
    await rm(old);
    await file('archive/tasks', '1', 'Old');
    await file('tasks', '1', 'New');
    await file('tasks', '2', 'Next', 'dependencies: [TASK-1]');
    await importing();
    await importing();
    expect(await outline()).toEqual(['Old: archived', 'New: ready', 'Next: blocked < New']);
  });

  test('a broken file is named, and nothing is imported', async () => {
    await file('tasks', '1', 'Fine');
    const broken = await file('tasks', '2', 'Broken', 'labels: [open');
    expect(await importing().catch(refusalOf)).toMatchObject({ kind: 'invalid-import', file: broken });
    expect(await outline()).toEqual([]);
  });
});

test.each([
  ['# A plan', 'nothing-to-import'],
  ['{"name": "package"}', 'nothing-to-import'],
  ['{"master": {"tasks": []}}', 'nothing-to-import'],
  ['{"tasks": [', 'invalid-import'],
  ['// Mine\n{"tasks": []}', 'invalid-import'],
  ['{"tasks": [{"title": "No id"}]}', 'invalid-import'],
])('%s is refused', async (text, kind) => {
  expect(await importCards(project, await write('a.json', text)).catch(refusalOf)).toMatchObject({ kind });
});

test('any tangle of links gives every task a card on a valid board, once', () => {
  const id = fc.nat(40).map(String);
  const tasks = fc.array(
    fc.record({ id, title: fc.constantFrom('A', 'B'), after: fc.array(id, { size: 'max', maxLength: 40 }) }),
    {
      size: 'max',
      maxLength: 60,
    },
  );
  fc.assert(
    fc.property(tasks, (given) => {
      const board = emptyBoard('x');
      const incoming = given.map((task) => ({
        ...task,
        body: '',
        sourceText: '',
        doneWhen: [],
        status: 'open' as const,
        paused: false,
        workflow: 'build',
      }));
      for (const at of [1, 2]) mergeTasks(board, incoming, 'source', { who: 'person', at });
      expect(board.cards).toHaveLength(given.length);
    }),
    { seed: 1 },
  );
});

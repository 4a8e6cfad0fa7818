import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { actOnCards, createCards } from '../../src/app/cards/cards';
import type { Programs } from '../../src/extension/programs';
import { labelText, toastText } from '../../src/extension/text';
import { rowsOf } from '../../src/extension/tree/rows';
import { Workspace } from '../../src/extension/workspace';
import { test } from './list';

/** The API cannot read a tree view, so these tests watch the board through a workspace of their own. */
function withBoard(name: string, body: (board) => Promise<void>): void {
  test(name, async () => {
    const programs = { folder: vscode.extensions.getExtension('junro.junro').extensionPath + '/dist' };
    const workspace = new Workspace({ ...programs, install: async () => undefined } as Programs);
    await workspace.ready;
    const { project } = workspace.projects[0];
    const rows = () => rowsOf(workspace.projects, () => 1);
    const ref = (id?: string) => ({ root: project.root, id });
    try {
      await body({
        project,
        run: (command, ...ids) =>
          vscode.commands.executeCommand(`junro.${command}`, ref(ids[0]), ids.map(ref)),
        under: (label) => rows().find((row) => row.label === label)?.children ?? [],
        labels: () => rows().map(({ label }) => label),
      });
    } finally {
      workspace.dispose();
      await actOnCards(
        project,
        'delete',
        (await project.store.read()).cards.map(({ id }) => id),
      );
    }
  });
}

async function eventually(read: () => unknown, expected: unknown): Promise<void> {
  for (let tries = 0; tries < 400 && !isDeepStrictEqual(read(), expected); tries++) await sleep(50);
  assert.deepEqual(read(), expected);
}

withBoard('commands act on a whole selection, and the rows follow', async ({ project, run, under }) => {
  const cards = await createCards(project, [
    { key: 'a', title: 'Add the schema' },
    { key: 'b', title: 'Add the client' },
    { title: 'Add the endpoint', after: ['a', 'b'] },
  ]);
  const [schema, client, endpoint] = cards.map(({ id }) => id);
  const ids = (group) => () => under(group).map(({ id }) => id);
  await eventually(() => under('Blocked')[0]?.children[0].description, `after ${schema}, ${client}`);

  await run('pause', schema, client);
  await eventually(ids('Paused'), [schema, client]);
  await run('markDone', schema);
  await run('archive', client);
  await eventually(ids('Ready'), [endpoint]);
  await run('reopen', schema);
  await run('resume', schema);
  await eventually(ids('Ready'), [schema]);
  await eventually(ids('Blocked'), [endpoint]);
});

withBoard('a large group shows a page at a time', async ({ project, under }) => {
  await createCards(
    project,
    Array.from({ length: 1000 }, (_, n) => ({ title: `Card ${n}`, workflow: 'build' })),
  );
  await eventually(() => [under('Ready').length, under('Ready').at(-1)?.description], [101, '900 not shown']);
});

withBoard('a damaged board offers its backup', async ({ project, run, under, labels }) => {
  const [{ id }] = await createCards(project, [{ title: 'Keep me' }]);
  await writeFile(project.store.file, '{"format": 1, "car');
  await eventually(labels, ['The board is damaged', 'Restore from Backup']);
  await run('restoreBackup');
  await eventually(() => under('Ready').map((row) => row.id), [id]);
});

test('untrusted text makes no link, icon or variable', async () => {
  assert.doesNotMatch(toastText('[a](command:junro.stopAll)\n[b](https://example.invalid)'), /\]\(|\n/);
  assert.doesNotMatch(labelText('$(bug) ${cwd} \x1b[2J'), /\$[({]|\p{Cc}/u);
});

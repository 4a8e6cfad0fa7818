import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { actOnCards, createCards } from '../../src/app/cards/cards';
import { stopAutopilot } from '../../src/app/runs/stop';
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
        board: () => workspace.projects[0].board,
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

withBoard('approving a card and dismissing a proposal ask nothing', async ({ project, run, board }) => {
  const [{ id }] = await createCards(project, [{ title: 'Add the schema', unapproved: true }]);
  const proposal = { reason: 'It exists.', first: [], after: [], archive: true };
  await project.store.update(({ cards }) => Object.assign(cards[0], { proposal }));
  const waitsFor = () => board().cards.map((card) => [!!card.unapproved, !!card.proposal, card.status]);
  await run('approve', id);
  await eventually(waitsFor, [[false, true, 'open']]);
  await run('dismissProposal', id);
  await eventually(waitsFor, [[false, false, 'open']]);
});

withBoard('autopilot follows the settings that change, and no others', async ({ project, board }) => {
  const [choices, budget] = [
    { agent: 'from-a-flag', parallel: 1 },
    { maxRuns: 7, maxReview: 2 },
  ];
  const autopilot = { on: true, since: 0, choices, budget, untilIdle: false, runs: 4, costUsd: 0 };
  await project.store.update((stored) => Object.assign(stored, { autopilot }));
  const set = (key, value) => vscode.workspace.getConfiguration('junro').update(key, value, true);
  try {
    await set('parallel', 5);
    await set('autopilot.maxRuns', 20);
    await eventually(() => board().autopilot, {
      ...autopilot,
      choices: { ...choices, parallel: 5 },
      budget: { ...budget, maxRuns: 20 },
    });
  } finally {
    await stopAutopilot(project);
    await Promise.all([set('parallel', undefined), set('autopilot.maxRuns', undefined)]);
  }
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

import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { refusalOf } from '../../core/refusal';
import { project, projectNamed, write } from '../import/fixtures/scratch';
import { importCards } from '../import/import';
import { readReport, runFile } from '../runs/run-files';
import { actOnCards, createCards } from './cards';
import { exportJson, markdownOf } from './export';
import { draftPlan, planFile, saveDraft } from './plans';

describe("Junro's export", () => {
  let exported: string;
  beforeEach(async () => {
    await saveDraft(
      project,
      await draftPlan(project, '1. Add a cart\n2. Add a checkout (depends on 1)', true),
    );
    await createCards(project, [
      { title: 'Gone' },
      { title: '<b>[x](y)', body: '```\n# No', after: ['sh3'] },
    ]);
    await actOnCards(project, 'delete', ['sh3']);
    await project.store.update(({ cards }) => {
      const run = { id: 'r1', workflow: 'research', edits: false, agent: 'mine', startedAt: 0, summary: '' };
      cards[0].runs = [
        {
          ...run,
          mode: 'supervised',
          step: 'agent',
          attempt: 1,
          attempts: 1,
          usage: {},
          outcome: 'reported',
        },
      ];
    });
    await mkdir(dirname(runFile(project, 'r1', 'report.md')), { recursive: true });
    await writeFile(runFile(project, 'r1', 'report.md'), 'Findings');
    exported = await write('board.json', await exportJson(project));
  });

  test('comes back whole in an empty project, once', async () => {
    const copy = await projectNamed('copy');
    await importCards(copy, exported);
    expect(await importCards(copy, exported)).toMatchObject({ cards: [], known: 3 });
    const [before, after] = [await exportJson(project), await exportJson(copy)];
    expect(after).toEqual({ ...before, board: after.board });
    expect(await readReport(copy, 'r1')).toBe('Findings');
    expect(await readFile(planFile(copy, before.plans[0].id), 'utf8')).toContain('Add a cart');
  });

  test('gives its own project back only what was deleted since', async () => {
    await actOnCards(project, 'delete', ['sh1']);
    expect(await importCards(project, exported)).toMatchObject({ cards: [{ id: 'sh1' }], known: 2 });
  });

  test('gets new ids in another project, though the old ones are in use there', async () => {
    const other = await projectNamed('shed');
    await createCards(other, [{ title: 'Mine' }]);
    await importCards(other, exported);
    await importCards(other, exported);
    expect((await other.store.read()).cards.map(({ id, after }) => [id, ...after])).toEqual([
      ['sh1'],
      ['sh2'],
      ['sh3', 'sh2'],
      ['sh4'],
    ]);
  });

  test('cannot name a file outside the store', async () => {
    const file = await write('odd.json', { ...(await exportJson(project)), planTexts: { '../x': '' } });
    expect(await importCards(project, file).catch(refusalOf)).toMatchObject({ kind: 'invalid-import' });
  });

  test('as Markdown keeps card text as text', async () => {
    expect(markdownOf('shop', await exportJson(project))).toContain(
      '- [ ] **sh4** \\<b\\>\\[x\\](y)\n  - Workflow: build\n  - After: sh3\n  ````\n  ```\n  # No\n  ````',
    );
  });
});

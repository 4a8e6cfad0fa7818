import { existsSync } from 'node:fs';
import { mkdir, readdir, utimes, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { addCards, idsOf } from '../../core/board/edits';
import { beat } from '../attention/notices';
import { actOnCards } from '../cards/cards';
import { draftPlan, planFile, saveDraft } from '../cards/plans';
import { project } from '../import/fixtures/scratch';
import { runFile } from './run-files';
import { sweep } from './sweep';

test('only the newest 200 runs keep their logs, and a report lasts as long as its run is listed', async () => {
  const run = { workflow: 'build', edits: true, agent: 'test', mode: 'supervised', step: 'landing' };
  const rest = { startedAt: 0, attempt: 1, attempts: 1, usage: {}, summary: '', outcome: 'landed' };
  // The newest 300 were finished by hand, and have no files.
  const cards = Array.from({ length: 502 }, (_, index) => ({
    title: 'A card',
    workflow: 'build',
    origin: { kind: 'person' },
    runs: [{ ...run, ...rest, id: `r${index}`, endedAt: index + 1 }],
  }));
  await project.store.update((board) => addCards(board, cards, { who: 'person', at: 0 }));
  for (const id of ['unlisted', ...cards.slice(0, 202).map(({ runs }) => runs[0].id)]) {
    await mkdir(dirname(runFile(project, id, 'log.jsonl')), { recursive: true });
    await Promise.all(['log.jsonl', 'report.md'].map((name) => writeFile(runFile(project, id, name), '')));
  }
  await sweep(project);
  const having = (name) => ['unlisted', 'r1', 'r2'].filter((id) => existsSync(runFile(project, id, name)));
  expect(having('log.jsonl')).toEqual(['r2']);
  expect(having('report.md')).toEqual(['r1', 'r2']);
});

test('windows that have closed are forgotten', async () => {
  const folder = join(project.store.folder, 'windows');
  await Promise.all([beat(project, 'open'), beat(project, 'closed')]);
  await utimes(join(folder, 'closed'), 0, 0);
  await sweep(project);
  expect(await readdir(folder)).toEqual(['open']);
});

test('a plan whose cards are all deleted goes with its text when the next plan is saved', async () => {
  const draft = await draftPlan(project, '1. Build the cart\n2. Build the checkout', true);
  const save = () => saveDraft(project, draft, { asNew: true });
  const [gone, thinned] = [await save(), await save()];
  await actOnCards(project, 'delete', [...idsOf(gone.cards), thinned.cards[0].id]);
  const last = await save();
  expect(idsOf((await project.store.read()).plans)).toEqual([thinned.planId, last.planId]);
  expect([gone, thinned, last].map(({ planId }) => existsSync(planFile(project, planId)))).toEqual([
    false,
    true,
    true,
  ]);
});

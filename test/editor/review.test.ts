import { expect, test } from 'vitest';
import { makeRepo } from '../integration/support/repo';
import { Panel } from './support/panel';
import { useEditor } from './support/use-editor';

const editor = useEditor({ settings: { 'junro.agent': 'test' } });

test('a morning: read the night, answer, and follow the evidence', async () => {
  const repo = makeRepo({ config: { reviewer: 'test' } });
  await repo.add('Add a feed');
  const coupons = await repo.add('Store coupons', {
    does: `write('migrations/coupons.sql', 'create table coupons (\\n  code text,\\n  percent int\\n);\\n');
      done('Coupons have a table.');`,
  });
  repo.reviewer(
    coupons,
    `verdict({}, [{ text: 'Codes may repeat', evidence: 'coupons.sql:2', blocking: false }])`,
  );
  const prices = await repo.add('Show prices', {
    does: `answer({ outcome: 'question', question: 'Which currency?', options: ['Yen', 'Dollars'] })`,
  });
  await repo.run('--auto');

  const window = await editor().open(repo.root);
  const panel = new Panel(window);
  await window.notifications.press('While you were away', 'Show Digest');
  await expect.poll(() => panel.titles('Results')).toEqual(['Store coupons', 'Add a feed']);
  expect(await panel.titles('Needs You')).toEqual(['Show prices']);
  await expect.poll(() => repo.board().digest.seen.runs).toBe(3);
  expect(await panel.violations()).toEqual([]);

  await panel.button('Yen').click();
  await panel.button('Answer').click();
  await expect.poll(() => panel.titles('Needs You')).toEqual([]);
  expect(repo.board().cards.find(({ id }) => id === prices).replies).toMatchObject([{ text: 'Yen' }]);

  // The checkout does not have this file yet.
  await panel.button('coupons.sql:2').click();
  await window.page.locator('.view-line', { hasText: 'percent' }).waitFor();
  await window.screenshot('review evidence');
});

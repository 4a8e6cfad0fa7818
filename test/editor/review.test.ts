import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeRepo } from '../integration/support/repo';
import { Panel } from './support/panel';
import { useEditor } from './support/use-editor';

const editor = useEditor({ settings: { 'junro.agent': 'test' } });

test('a morning: read the night, answer, follow the evidence, comment on a line and apply', async () => {
  const repo = makeRepo({ config: { reviewer: 'test' } });
  await repo.add('Add a feed');
  const coupons = await repo.add('Store coupons', {
    does: `write('migrations/coupons.sql', 'create table coupons (\\n  code text,\\n  percent int\\n);\\n');
      if (attempt > 1) write('index.txt');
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

  await window.runCommand('View: Close All Editors');
  await window.runCommand('Junro: Open Review');
  await panel.button('Review Changes').click();
  const { page } = window;
  const line = page.locator('.multiDiffEntry .modified .view-line', { hasText: 'percent' });
  await window.startComment(line);
  await window.typeComment('At most 100.');
  await page.locator('.review-widget .monaco-button', { hasText: 'Add Comment' }).click();
  const comment = page.locator('.review-widget .comment-body', { hasText: 'At most 100.' });
  await comment.waitFor();

  await panel.reloadWindow();
  await line.waitFor();
  await comment.waitFor();
  await window.screenshot('review comment');
  await page.locator('.editor-actions .action-label', { hasText: 'Request Changes' }).click();
  await window.input.answer('Nearly.', 'comments on lines: 1');
  await expect
    .poll(() => repo.sessions(coupons)[1]?.brief)
    .toMatch(/Nearly\.[^]*migrations\/coupons\.sql:3\n.*> {3}percent int[^]*At most 100\./);
  await expect.poll(() => window.tabs()).toEqual(['Route']);

  // Sending one card back has not taken the others off the tab.
  await expect.poll(() => panel.body.locator('.review-top').innerText()).toContain('files: 3');
  expect(await panel.titles('Results')).toEqual(['Store coupons', 'Add a feed']);

  const remote = join(repo.stage, 'remote.git');
  repo.git('clone', '--bare', '--single-branch', '.', remote);
  repo.git('remote', 'add', 'origin', remote);
  await panel.button('Open Pull Request…').click();
  const dialog = page.locator('.monaco-dialog-box', { hasText: 'Push to origin?' });
  await expect.poll(() => dialog.innerText()).toMatch(/Add a feed[^]*Store coupons/);
  await window.screenshot('pull request question');
  expect(repo.git('ls-remote', 'origin', 'junro/pr/*')).toBe('');
  await dialog.getByRole('button', { name: 'Push', exact: true }).click();
  await expect.poll(() => panel.body.locator('.review').innerText()).toContain('Pushed to junro/pr/');
  expect(repo.git('-C', remote, 'rev-list', '--count', `main..${repo.board().pulls[0].branch}`)).toBe('3');
  await window.screenshot('pull request pushed');

  await panel.button('Apply').click();
  await expect.poll(() => repo.has('migrations/coupons.sql') && repo.has('index.txt')).toBe(true);
});

test('work that is merged on the remote stops being unapplied, with no command', async () => {
  const repo = makeRepo({ files: { '.vscode/settings.json': '{ "junro.syncMinutes": 0.01 }' } });
  const [remote, theirs] = ['remote.git', 'theirs'].map((name) => join(repo.stage, name));
  repo.git('clone', '--bare', '.', remote);
  repo.git('remote', 'add', 'origin', remote);
  await repo.run(await repo.add('Add a feed'));
  const { branch } = await repo.junro('pr');
  const head = repo.git('rev-parse', 'HEAD');
  const window = await editor().open(repo.root);
  const unapplied = (await window.openSideBar('Junro')).row('Landed, not applied');
  await unapplied.waitFor();

  repo.git('clone', remote, theirs);
  repo.git('-C', theirs, 'merge', '--squash', `origin/${branch}`);
  repo.git('-C', theirs, 'commit', '-m', 'Add a feed (#1)');
  repo.git('-C', theirs, 'push');
  await unapplied.waitFor({ state: 'hidden', timeout: 90_000 });
  expect(repo.board().pulls).toMatchObject([{ state: 'merged' }]);
  expect([repo.git('rev-parse', 'HEAD'), repo.git('status', '--short')]).toEqual([head, '']);
});

import { expect, test } from 'vitest';
import { makeRepo } from '../integration/support/repo';
import { Panel } from './support/panel';
import { useEditor } from './support/use-editor';

const editor = useEditor({ settings: { 'junro.agent': 'test' } });

test('a limit is waited for, questions are answered from the notice and from the card, and the card then shows its proof', async () => {
  const repo = makeRepo({ config: { reviewer: 'test' } });
  const id = await repo.add('Show prices', {
    does: `const ask = (question, options) => answer({ outcome: 'question', question, options });
      if (attempt === 1) { console.error('Usage limit reached. Try again in 2h.'); process.exit(1); }
      if (attempt === 2) ask('The shop stores prices as whole numbers with no currency. Which currency should the list show?', ['Yen, with no decimals', 'Dollars, taking the numbers as cents']);
      else if (attempt === 3) ask('With tax or without?', ['With tax', 'Without']);
      else {
        write('migrations/1.sql');
        answer({ outcome: 'done', summary: 'The list shows prices in yen.', assumptions: ['Tax is 10%.'], followUps: [{ title: 'Deleting a user wipes the orders' }] });
      }`,
  });
  const window = await editor().open(repo.root);
  const panel = new Panel(window);
  await window.openSideBar('Junro');
  await window.runCommand('Junro: Toggle Autopilot');
  await expect
    .poll(() => window.statusBar())
    .toContainEqual(expect.stringMatching(/^Autopilot waits for test: 2 h/));
  await window.page.getByText(/waits for test until/).waitFor();
  await window.screenshot('waiting for a limit');
  await window.runCommand('Junro: Send Ready Cards to Agents');

  await window.notifications.press('Which currency', 'Answer');
  await window.input.waitFor('Which currency should the list show?');
  await window.screenshot('answer from the notice');
  await window.input.pick('Yen, with no decimals');

  await window.notifications.press('With tax or without?', 'Open Card');
  await panel.button('With tax').click();
  await window.screenshot('answer on the card');
  await panel.button('Answer', panel.detail).click();

  await expect
    .poll(() => panel.detail.innerText())
    .toMatch(
      /Migration: migrations[^]*test passed[^]*check\.js:1[^]*Reviewed by test[^]*Tax is 10%[^]*wipes the orders/,
    );
  await window.screenshot('proof');
  expect(await panel.violations()).toEqual([]);
  expect(repo.sessions(id)[3].brief).toMatch(/> Yen, with no decimals[^]*> With tax\n/);
});

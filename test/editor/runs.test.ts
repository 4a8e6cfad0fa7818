import { afterEach, expect, test } from 'vitest';
import { makeRepo } from '../integration/support/repo';
import { Panel } from './support/panel';
import { useEditor } from './support/use-editor';

const editor = useEditor({ settings: { 'junro.agent': 'test' } });
afterEach(async ({ task }) => {
  if (task.result?.state !== 'fail') for (const window of editor().windows()) await window.close();
});

const SEND = 'Junro: Send Ready Cards to Agents';

test('a run outlives its terminal and its window, starts once, and stops at Ctrl+C', async () => {
  const repo = makeRepo();
  // Otherwise a custom agent's silence would soon count as its answer.
  const config = JSON.parse(repo.read('.junro/config.json'));
  config.agents.test.quietSeconds = 600;
  repo.commit('.junro/config.json', JSON.stringify(config));
  const id = await repo.add('Slow work', {
    does: "say('first words'); await signalled('more'); say('later words'); await signalled('never');",
  });
  const [window, other] = [await editor().open(repo.root), await editor().open(repo.root)];
  const trees = [await window.openSideBar('Junro'), await other.openSideBar('Junro')];
  for (const tree of trees) await tree.row(/Slow work/).waitFor();

  await Promise.all(trees.map((tree) => tree.press('Send Ready Cards to Agents')));
  for (const tree of trees)
    await expect.poll(() => tree.groups()).toMatchObject({ Running: [expect.any(String)], Ready: [] });
  await other.close();

  await window.reload();
  const tree = await window.openSideBar('Junro');
  await tree.inlineAction(/Slow work/, 'Show Terminal');
  await expect.poll(() => window.terminals.text()).toContain('first words');

  await window.runCommand('Terminal: Kill the Active Terminal Instance');
  await expect.poll(() => window.terminals.names()).not.toContain(`${id} Slow work`);
  repo.signal('more');
  await tree.inlineAction(/Slow work/, 'Show Terminal');
  await expect.poll(() => window.terminals.text()).toMatch(/first words\nlater words/);

  await window.page.keyboard.press('Control+c');
  await expect.poll(() => window.terminals.text()).toContain('You stopped the run');
  await tree.row('Retry').waitFor();
  expect(repo.sessions(id)).toHaveLength(1);
  expect((await repo.show(id)).runs).toMatchObject([{ outcome: 'interrupted' }]);
});

test('unchecked work is reviewed in a diff, sent back, accepted and applied; its text stays text', async () => {
  const repo = makeRepo({ config: { checks: {} } });
  const title = '[x](command:junro.stopAll) $(bug) \x1b[31m![i](http://127.0.0.1:1/i.png) <b>b</b>';
  const id = await repo.add(title, {
    does: "write('greeting.txt', brief.includes('in French') ? 'bonjour' : 'hello'); say('\\x1b[2Jwiped?');",
  });
  const window = await editor().open(repo.root);
  const tree = await window.openSideBar('Junro');
  // A redraw of the tree closes the tooltip, so it is read in one go.
  const readTooltip = async () =>
    (await tree.tooltip(/command:junro/)).evaluateAll((found) =>
      found.map((each) => [
        each.innerText.replace(/\s/g, ' '),
        each.querySelectorAll('a[data-href], img, b, .codicon-bug').length,
      ]),
    );
  await expect
    .poll(readTooltip)
    .toEqual([[expect.stringContaining('![i](http://127.0.0.1:1/i.png) <b>b</b>'), 0]]);

  await window.runCommand(SEND);
  await expect.poll(() => window.terminals.text()).toMatch(/␛\[31m[^]*␛\[2Jwiped\?/);

  const diff = window.page.locator('.multiDiffEditor');
  const button = (name: string) => window.page.locator('.editor-actions').getByRole('button', { name });
  await tree.select('Review Changes');
  await diff.getByText('hello').waitFor();
  await button('Request Changes').click();
  await window.input.answer('Say it in French', 'with this note');
  await diff.waitFor({ state: 'hidden' });

  await expect.poll(() => repo.board().cards[0]).toMatchObject({ status: 'attention', runs: [{}, {}] });
  await tree.select('Review Changes');
  await diff.getByText('bonjour').waitFor();
  await button('Accept').click();
  await tree.inlineAction('Landed, not applied', 'Apply');
  await tree.row('Landed, not applied').waitFor({ state: 'hidden' });
  expect(repo.read('greeting.txt')).toBe('bonjour');
  expect((await repo.show(id)).group).toBe('done');
  expect(await window.page.locator('.notification-list-item-message a').count()).toBe(0);
});

test('cards are ranked by keyboard, and Mark Done asks what becomes of their work', async () => {
  const repo = makeRepo({ config: { checks: {} } });
  const id = await repo.add('Write the greeting that every new customer sees first');
  await repo.run();
  await repo.add('Find out why the checkout page is slow on mobile', { workflow: 'research' });
  await repo.add('Describe the new checkout flow in the user manual', { workflow: 'docs' });
  const window = await editor().open(repo.root);
  const tree = await window.openSideBar('Junro');
  // The editor cannot tell an extension which row was meant while it redraws the tree, so each step waits for that.
  const ready = async () => (await tree.groups()).Ready.map((label) => label.split(/\s/)[0]);

  await tree.select(/Describe the new/);
  await new Panel(window).detail.getByText('Describe the new').first().waitFor();
  await tree.root.locator('.monaco-list').focus();
  await window.page.keyboard.press('Alt+ArrowUp');
  await expect.poll(ready).toEqual(['sh3', 'sh2']);
  expect((await repo.junro('ready')).map(({ id }) => id)).toEqual(['sh3', 'sh2']);
  await window.page.keyboard.press('Alt+ArrowDown');
  await expect.poll(ready).toEqual(['sh2', 'sh3']);
  expect(
    await tree
      .row(/Find out why/)
      .locator('.codicon-search')
      .count(),
  ).toBe(1);

  await tree.contextAction(/Write the greeting/, 'Mark Done');
  await window.page.getByRole('button', { name: 'Land It' }).click();
  await tree.row('Landed, not applied').waitFor();
  expect(repo.landedFiles()).toContain(`${id}.txt`);
});

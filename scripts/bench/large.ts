import { ok } from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Editor } from '../../test/editor/support/editor';
import { Panel } from '../../test/editor/support/panel';
import type { EditorWindow } from '../../test/editor/support/window';
import { fillBoard } from './board';
import { atMost, type Figure, shown, withDetail } from './figures';
import { blocksSince } from './live-runs';
import { untilShown } from './panel';
import { planOf } from './split';
import type { Stage } from './stage';
import { tasksOf } from './tasks';
import { interleaved, millisecondsOf } from './timing';

const STEPS = 1900;
/** The page sends its copy of a preview back to the host after it has drawn it. */
const SETTLE_MS = 1000;

/** The panel at the largest sizes that it is meant for: a graph of 1,000 cards, and a plan of 1 MB. */
export async function measureLarge(stage: Stage): Promise<Figure[]> {
  const blocksFile = join(stage.folder, 'blocks');
  const { root } = await fillBoard(await stage.repository(), tasksOf(1000));
  const editor = await Editor.start({ env: { BLOCKS_FILE: blocksFile } });
  try {
    const window = await editor.open();
    await window.load(editor.server.urlOf(root, { extensionDevelopmentPath: join(__dirname, 'probe') }));
    await window.runCommand('Junro: Open Route');
    return [...(await usingGraph(new Panel(window))), ...(await splitting(window, blocksFile))];
  } finally {
    await editor.stop();
  }
}

async function usingGraph(panel: Panel): Promise<Figure[]> {
  await panel.tab('Graph').click();
  const search = panel.field('Find a card by id or title');
  // The graph draws the first unfinished cards and the plan of the card that is sought, so these are never drawn yet.
  const idIn = (round: number): string => `sh${801 + round * 20}`;
  const ms = await interleaved(5, {
    find: (round) =>
      millisecondsOf(async () => {
        await search.fill(idIn(round));
        await untilShown(panel.node(idIn(round)));
      }),
    select: (round) =>
      millisecondsOf(async () => {
        await search.press('Enter');
        await untilShown(panel.body.locator(`.node.selected[data-id="${idIn(round)}"]`));
      }),
  });
  return [
    atMost('Graph of 1,000 cards: finding a card that is not drawn', ms.find, 1000, 'ms'),
    atMost('Graph of 1,000 cards: selecting a card', ms.select, 500, 'ms'),
  ];
}

async function splitting(window: EditorWindow, blocksFile: string): Promise<Figure[]> {
  const panel = new Panel(window);
  const plan = planOf(STEPS, true).replaceAll(
    '- Keep the present order',
    `- ${'Change no caller. '.repeat(7)}\n$&`,
  );
  const drafts = (count: number): Promise<void> =>
    untilShown(panel.body.locator('.drafts h2 .count', { hasText: new RegExp(`^${count}$`) }));

  async function longestBlock(during: string, act: () => Promise<void>): Promise<Figure> {
    const start = Date.now();
    const ms = await millisecondsOf(act);
    await sleep(SETTLE_MS);
    const blocks = await blocksSince(blocksFile, start);
    ok(blocks.length > 0, 'The probe noted nothing.');
    const longest = (field: 'ms' | 'cpuMs'): number => Math.max(...blocks.map((block) => block[field]));
    return withDetail(
      atMost(`Longest block, ${during}`, longest('cpuMs'), 50, 'ms'),
      `${shown(longest('ms'), 'ms')} by the clock; done in ${shown(ms / 1000, 's')}`,
    );
  }
  async function split(count = STEPS): Promise<void> {
    await window.runCommand('Junro: Split Plan from Clipboard');
    await drafts(count);
  }

  await window.setClipboard(plan);
  return [
    await longestBlock(`splitting ${shown(Buffer.byteLength(plan) / 1e6, 'MB')}`, split),
    await longestBlock('dropping one of its cards', async () => {
      await panel.body.locator('.draft .card-head').first().click();
      await panel.body.locator('.draft-editor .link', { hasText: 'Drop' }).click();
      await drafts(STEPS - 1);
    }),
    await longestBlock('saving it', async () => {
      await panel.body.locator('.plan-heading').getByText('Save Cards').click();
      await untilShown(panel.body.locator('.notices .banner.info'));
    }),
    await longestBlock('splitting it again, as a revision', () => split(STEPS - 1)),
  ];
}

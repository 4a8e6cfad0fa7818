import { ok } from 'node:assert/strict';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Project } from '../../src/app/project';
import { Editor } from '../../test/editor/support/editor';
import type { EditorWindow } from '../../test/editor/support/window';
import { VSIX } from '../programs';
import { projectWithAgent } from './agent-project';
import { idOf } from './board';
import { atMost, type Figure } from './figures';
import { duringRuns, RUN_SECONDS } from './live-runs';
import { openingPanel } from './panel';
import { junro, type Stage } from './stage';
import { readyOf, tasksOf } from './tasks';
import { interleaved } from './timing';

const TASKS = tasksOf(1000);
/** For the editor to finish what the last step began. */
const SETTLE_MS = 1500;

export async function measureEditor(stage: Stage): Promise<Figure[]> {
  const blocksFile = join(stage.folder, 'blocks');
  const project = await projectWithAgent(stage, TASKS, { seconds: RUN_SECONDS });
  const editor = await Editor.start({ env: { BLOCKS_FILE: blocksFile } });
  try {
    const window = await editor.open();
    const untouched = await writtenWhereUnused(stage, editor, window);
    const url = editor.server.urlOf(project.root, { extensionDevelopmentPath: join(__dirname, 'probe') });
    const { activation } = await interleaved(3, { activation: () => activationAt(url, window) });
    return [
      atMost('Activation, 1,000 cards', activation, 100, 'ms'),
      untouched,
      await changeToTree(stage, project, window),
      ...(await openingPanel(window)),
      ...(await duringRuns(stage, project, window, blocksFile)),
      atMost('VSIX', (await stat(VSIX)).size / 1e6, 1.5, 'MB'),
    ];
  } finally {
    await editor.stop();
  }
}

/** The editor's own figure, from its list of running extensions: loading the bundle, and `activate`. */
async function activationAt(url: string, window: EditorWindow): Promise<number> {
  await window.load(url);
  await sleep(2 * SETTLE_MS);
  await window.runCommand('Developer: Show Running Extensions');
  const has = window.page.locator('.name').filter({ hasText: /^Junro/ });
  const row = window.page.locator('.runtime-extensions-editor .extension').filter({ has });
  const text = await row.locator('.activation-time').filter({ hasText: /\dms/ }).innerText();
  await window.runCommand('View: Close All Editors');
  return Number(/(\d+)ms/.exec(text)?.[1]);
}

async function writtenWhereUnused(stage: Stage, editor: Editor, window: EditorWindow): Promise<Figure> {
  const root = await stage.repository();
  const list = (): Promise<string[]> => readdir(join(root, '..'), { recursive: true });
  const before = await list();
  await activationAt(editor.server.urlOf(root), window);
  const added = (await list()).filter((name) => !before.includes(name));
  return atMost('Files written in a project that never used Junro', added.length, 0, '');
}

/** From the CLI's change of a title, before it is saved, to that title being in the tree. */
async function changeToTree(stage: Stage, project: Project, window: EditorWindow): Promise<Figure> {
  const [task] = readyOf(TASKS);
  ok(task);
  const tree = await window.openSideBar('Junro');
  await tree.row(/paging/).waitFor();
  const { ms } = await interleaved(9, {
    async ms(round) {
      await sleep(SETTLE_MS);
      const title = `Renamed in round ${round}`;
      const seen = tree.root.evaluate(
        (root, wanted) =>
          new Promise<number>((resolve) => {
            const observer = new MutationObserver(() => {
              if (!root.textContent?.includes(wanted)) return;
              observer.disconnect();
              resolve(Date.now());
            });
            observer.observe(root, { subtree: true, childList: true, characterData: true });
          }),
        title,
      );
      await stage.run(junro('edit', idOf(task), '--title', title), project.root);
      return (await seen) - ((await project.store.read()).journal.at(-1)?.at ?? NaN);
    },
  });
  return atMost("Another process's change, to the tree", ms, 200, 'ms');
}

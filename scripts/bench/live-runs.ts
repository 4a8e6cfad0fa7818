import { equal, ok } from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Project } from '../../src/app/project';
import { liveRuns } from '../../src/core/run/lifecycle';
import type { EditorWindow } from '../../test/editor/support/window';
import { AGENT } from './agent-project';
import { atMost, type Figure, withDetail } from './figures';
import { junro, type Stage } from './stage';

const RUNS = 16;
export const RUN_SECONDS = 30;
const WATCHED_MS = 10_000;

interface Block {
  at: number;
  ms: number;
  cpuMs: number;
}

/** The times that the probe extension found the extension host blocked. */
export async function blocksSince(blocksFile: string, start: number): Promise<Block[]> {
  const lines = (await readFile(blocksFile, 'utf8')).trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Block).filter(({ at }) => at > start);
}

/** Runs a batch from start to landing under a window that shows the tree and the graph, and has their terminals. */
export async function duringRuns(
  stage: Stage,
  project: Project,
  window: EditorWindow,
  blocksFile: string,
): Promise<Figure[]> {
  const start = Date.now();
  const batch = stage.run(junro('run', '--agent', AGENT, '--parallel', String(RUNS)), project.root);
  const working = async (): Promise<number> =>
    liveRuns(await project.store.read()).filter(({ run }) => run.step === 'agent').length;
  const watch = async (): Promise<{ graph: Figure; from: number; to: number }> => {
    while ((await working()) < RUNS) {
      ok(Date.now() - start < RUN_SECONDS * 1000, `The ${RUNS} agents were never at work together.`);
      await sleep(500);
    }
    await sleep(3000);
    const from = Date.now();
    const graph = await graphUnderOutput(window);
    equal(await working(), RUNS);
    return { graph, from, to: Date.now() };
  };
  const [{ graph, from, to }] = await Promise.all([watch().finally(() => batch), batch]);
  const blocks = await blocksSince(blocksFile, start);
  const atWork = blocks.filter(({ at }) => at > from && at < to);
  ok(atWork.length > 0, 'The probe noted nothing.');
  const longest = (measure: string, times: number[]): Figure => atMost(measure, Math.max(...times), 50, 'ms');
  return [
    graph,
    longest(
      `Longest block of the extension host, ${RUNS} agents at work`,
      atWork.map(({ ms }) => ms),
    ),
    longest(
      'The same, from their start to their last landing',
      blocks.map(({ ms }) => ms),
    ),
    longest(
      'The same, counting only CPU time',
      blocks.map(({ cpuMs }) => cpuMs),
    ),
  ];
}

/** Counts changes to the graph's elements, and boards sent to the page, while the agents only print. */
async function graphUnderOutput(window: EditorWindow): Promise<Figure> {
  const graph = window.webview().locator('.graph');
  const { redraws, outputs } = await graph.evaluate(async (root, ms) => {
    const counts = { redraws: 0, outputs: 0 };
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => counts.redraws++).observe(root, everything);
    addEventListener('message', ({ data }: MessageEvent<Uint8Array>) => {
      const { type } = JSON.parse(new TextDecoder().decode(data)) as { type: string };
      if (type === 'board') counts.redraws++;
      if (type === 'activity') counts.outputs++;
    });
    await new Promise((resolve) => setTimeout(resolve, ms));
    return counts;
  }, WATCHED_MS);
  ok(outputs > 0, "The runs' output did not reach the panel.");
  return withDetail(atMost("Redraws of the graph by runs' output", redraws, 0, ''), `in ${outputs} updates`);
}

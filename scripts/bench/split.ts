import { equal } from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadWorkflows } from '../../src/app/config/workflows';
import { splitPlan } from '../../src/core/plan/split';
import { suggestWorkflow } from '../../src/core/workflow/suggest';
import type { Suggestion } from '../../src/core/workflow/workflow';
import { atMost, type Figure, shown, withDetail } from './figures';
import { junro, type Stage } from './stage';
import { tasksOf } from './tasks';
import { interleaved, millisecondsOf } from './timing';

/** This many steps make 15 KB. */
const STEPS = 35;
/** As long a plan as fits in the limit on tasks. */
const GROWTH = 50;

export function planOf(steps: number, stated: boolean): string {
  const sections = tasksOf(steps).flatMap(({ number, title, body, doneWhen, after }) => [
    `## Step ${number}: ${title}`,
    body,
    ...(stated && after.length > 0
      ? [`Depends on: ${after.map((other) => `Step ${other}`).join(', ')}`]
      : []),
    `Done when:\n${doneWhen.map((condition) => `- ${condition}`).join('\n')}`,
  ]);
  return ['# Paging for every list', ...sections].join('\n\n');
}

const sizeOf = (plan: string): string => shown(Buffer.byteLength(plan) / 1000, 'KB');

export async function measureSplit(stage: Stage): Promise<Figure[]> {
  const root = await stage.repository();
  const workflows = await loadWorkflows(root);
  const suggest = (title: string, body: string): Suggestion => suggestWorkflow(title, body, workflows);
  const timer = (plan: string, steps: number) => (): Promise<number> =>
    millisecondsOf(() => equal(splitPlan(plan, { suggest }).cards.length, steps));
  const figures: Figure[] = [];
  for (const stated of [true, false]) {
    const [small, large] = [planOf(STEPS, stated), planOf(STEPS * GROWTH, stated)];
    const kind = `prerequisites ${stated ? 'stated' : 'inferred'}`;
    const ms = await interleaved(7, { small: timer(small, STEPS), large: timer(large, STEPS * GROWTH) });
    const growth = ms.large / large.length / (ms.small / small.length);
    figures.push(
      atMost(`Splitting ${sizeOf(small)}, ${kind}`, ms.small, 50, 'ms'),
      withDetail(
        atMost(`Time per character at ${sizeOf(large)}, ${kind}`, growth, 1.5, '× that'),
        shown(ms.large, 'ms'),
      ),
    );
  }
  return [...figures, await wholeCommand(stage, root)];
}

/** The first split in a process also loads and compiles the reader. */
async function wholeCommand(stage: Stage, root: string): Promise<Figure> {
  const plan = planOf(STEPS, true);
  await writeFile(join(root, 'plan.md'), plan);
  const split = async (): Promise<number> =>
    (await stage.run(junro('split', 'plan.md', '--dry-run', '--json'), root)).ms;
  const ms = await interleaved(7, { split });
  return atMost(`split --dry-run, ${sizeOf(plan)}, whole process`, ms.split, undefined, 'ms');
}

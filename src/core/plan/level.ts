import { isAction, shareOf } from './actions';
import { candidatesOf, sizeOf, type Candidate } from './candidates';
import { fieldOf } from './fields';
import { ancestors, groupBy, type Block } from './outline/block';
import { roleNamed } from './sections';
import { similarity, termsOf } from './similarity';

/** More kinds of list than this are noise, and comparing them all would take quadratic time. */
const CONTENDERS = 24;

/** The inner blocks by the outer block that holds them. */
function nested(outer: Candidate, inner: Candidate): Map<Block, Block[]> {
  const holders = new Set(outer.blocks);
  const held = groupBy(inner.blocks, (block) => ancestors(block).find((ancestor) => holders.has(ancestor)));
  held.delete(undefined);
  return held as Map<Block, Block[]>;
}

const ownsPrerequisites = (block: Block): boolean =>
  block.children.some((child) => fieldOf(child)?.kind === 'after');
const isNumberedOnward = ([outer, inner]: [Block, Block[]]): boolean =>
  inner.every((block) => block.markers[0]?.id.startsWith(`${outer.markers[0]?.id}.`));

/** Are the inner blocks the tasks, rather than the details of the outer ones? */
function yields(outer: Candidate, inner: Candidate, held: Map<Block, Block[]>): boolean {
  const blocks = [...held.values()].flat();
  // "Goal / Changes / Tests" under every step is a template.
  if (
    new Set(blocks.map((block) => block.title)).size < blocks.length * 0.6 &&
    blocks.every((block) => block.title !== '')
  )
    return false;
  if (shareOf(blocks, ownsPrerequisites) > 0.5) return true;
  if (inner.form === outer.form)
    return [...held].every(isNumberedOnward) || (outer.form.hold <= 2 && inner.form.claim > 1);
  const hasIds = inner.form.claim > 6;
  if (!hasIds && outer.form.hold !== 2 && shareOf(outer.blocks, ownsPrerequisites) > 0.5) return false;
  // Headings that only name an area ("Backend") gather the instructions under them.
  const areTopics =
    outer.form.needsActions === true && shareOf(outer.blocks, (block) => isAction(block.title)) < 0.5;
  return inner.form.claim > (areTopics ? 0.1 : outer.form.hold);
}

function ascend(level: Candidate, all: Candidate[]): Candidate {
  for (const outer of all) {
    if (outer === level || outer.chapters) continue;
    const held = nested(outer, level);
    const share = [...held.values()].flat().length / level.blocks.length;
    const encloses = share >= 0.6 && (held.size > 1 || (outer.blocks.length > 1 && outer.form.hold >= 4));
    if (
      encloses &&
      (held.size * 2 < outer.blocks.length || !yields(outer, level, held)) &&
      outer.form.weight * 2 >= level.form.weight
    ) {
      return ascend(
        outer,
        all.filter((other) => other !== level),
      );
    }
  }
  return level;
}

function descend(level: Candidate, all: Candidate[]): Block[] {
  const finer = all
    .filter((inner) => inner !== level)
    .map((inner) => ({ inner, held: nested(level, inner) }))
    .filter(({ inner, held }) => held.size > 0 && yields(level, inner, held));
  const divided = new Set(finer.flatMap(({ held }) => [...held.keys()]));
  const isKiro = level.blocks.every((block) => block.ticked !== undefined);
  if (divided.size * 2 < level.blocks.length && !isKiro) return level.blocks;

  // Each block is divided by the outermost finer level in it. One that has none stays a task, unless it is a bare title.
  const parts = new Map<Block, Block[]>();
  for (const { inner, held } of finer.sort((a, b) => b.inner.form.claim - a.inner.form.claim)) {
    const within = [...held].filter(([holder]) => !parts.has(holder));
    if (within.length === 0) continue;
    const chosen = ascend(
      { ...inner, blocks: within.flatMap(([, blocks]) => blocks) },
      finer.map((one) => one.inner).filter((other) => other !== inner),
    );
    const tasks = descend(
      chosen,
      all.filter((other) => other !== level && other !== inner && other !== chosen),
    );
    for (const [holder, blocks] of nested(level, { ...inner, blocks: tasks }))
      if (!parts.has(holder)) parts.set(holder, blocks);
  }
  const ticksInside = [...parts.values()].every((blocks) =>
    blocks.every((block) => block.ticked !== undefined || block.kind === 'row'),
  );
  return level.blocks.flatMap(
    (block) => parts.get(block) ?? (isKiro || !(ticksInside || level.form.needsActions) ? block : []),
  );
}

/** Of two tasks with one number and much the same title, the shorter is from an overview. */
function withoutRepeats(tasks: Block[]): Block[] {
  const repeats = new Set<Block>();
  for (const [id, namesakes] of groupBy(tasks, (task) => task.markers[0]?.id)) {
    const [a, b] = namesakes;
    if (id === undefined || namesakes.length > 3 || !a || !b) continue;
    const fullest = namesakes.reduce((best, task) => (sizeOf(task) > sizeOf(best) ? task : best));
    for (const task of namesakes) {
      const alike = similarity(termsOf(task.title), termsOf(fullest.title));
      if (
        task !== fullest &&
        (alike === 1 || (task.children.length === 0 && fullest.children.length > 0 && alike > 0.3))
      )
        repeats.add(task);
    }
  }
  return tasks.filter((task) => !repeats.has(task));
}

const isWrapUp = (task: Block): boolean =>
  /^(?:summary|conclusion|overview|recap|next steps|notes?|risks?|tips|まとめ|概要|おわりに|注意点|注意事項|補足|参考)/i.test(
    task.title,
  ) &&
  roleNamed(task.title) !== undefined &&
  !/[:：]./.test(task.title);

/** The blocks of the one level that holds the tasks, and how sure that reading is. */
export function findTasks(root: Block): { tasks: Block[]; score: number } {
  const all = candidatesOf(root)
    .sort((a, b) => b.score - a.score)
    .slice(0, CONTENDERS);
  const [best] = all;
  if (!best) return { tasks: [], score: 0 };
  const tasks = withoutRepeats(descend(ascend(best, all), all));
  return {
    tasks: tasks.filter((task) => !isWrapUp(task) && (task.title !== '' || task.children.length > 0)),
    score: best.score,
  };
}

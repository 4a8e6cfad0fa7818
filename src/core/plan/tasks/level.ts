import { namedFiles } from '../../run/named-files';
import { shareOf } from '../vocabulary/actions';
import { candidatesOf, isBarePhase, ownsPrerequisites, shareOfWork, type Candidate } from './candidates';
import { phases } from '../forms/named-steps';
import { numberedHeadings } from '../forms/numbered';
import { valueOf } from '../vocabulary/fields';
import { ancestors, groupBy, type Block } from '../outline/block';
import { correctTasks } from './corrections';

/** Only the best candidates are compared, because comparing them all would take quadratic time. */
const MOST_CANDIDATES = 24;
/** Forms of this rank or higher, such as checkboxes, table rows and ids, are recognisable as tasks by their look alone. */
const UNMISTAKABLE_RANK = 5;

/** Maps each outer block to the inner blocks that it contains. */
type Held = Map<Block, Block[]>;

function heldBy(outer: Block[], inner: Block[]): Held {
  const holders = new Set(outer);
  const held = groupBy(inner, (block) => ancestors(block).find((ancestor) => holders.has(ancestor)));
  held.delete(undefined);
  return held as Held;
}

const isNumberedOnward = ([outer, inner]: [Block, Block[]]): boolean =>
  inner.every((block) => block.markers[0]?.id.startsWith(`${outer.markers[0]?.id}.`));

const namesFile = ({ title }: Block): boolean => namedFiles({ title, body: '' }).length > 0;

const ownsCriteria = (block: Block): boolean => valueOf(block, 'doneWhen') !== undefined;

const TASK_LABEL = /tasks?|steps|to-?do|タスク|手順|やること/i;

/** Whether the outer blocks all have the same parts, such as "Goal / Tests", a bare "Prompt" or "Changes required". */
function isTemplate(held: Held, inner: Candidate): boolean {
  const blocks = [...held.values()].flat();
  const repeats = (titles: string[]): boolean => held.size > 1 && new Set(titles).size < titles.length * 0.6;
  if (blocks.every(({ title }) => title === '')) return blocks.length === held.size;
  const labels = [...new Set(blocks.map(({ parent }) => parent))].flatMap((label) =>
    label && !held.has(label) ? label.title : [],
  );
  const areParts =
    inner.form.innerRank < UNMISTAKABLE_RANK &&
    repeats(labels) &&
    !labels.some((label) => TASK_LABEL.test(label));
  return areParts || repeats(blocks.map(({ title }) => title));
}

/** Whether the inner blocks are the tasks, rather than details of the outer ones. */
function innerAreTasks(outer: Candidate, inner: Candidate, held: Held): boolean {
  const blocks = [...held.values()].flat();
  if (isTemplate(held, inner)) return false;
  if (shareOf(blocks, ownsPrerequisites) > 0.5 || [...held.keys()].every(isBarePhase)) return true;
  if (inner.form === outer.form && !outer.form.needsActions)
    return outer.form === phases || [...held].every(isNumberedOnward);
  const hasIds = inner.form.innerRank > 6;
  if (!hasIds && outer.form !== phases && shareOf(outer.blocks, ownsPrerequisites) > 0.5) return false;
  // A numbered heading with its own acceptance criteria is a task, and its checkboxes are its steps.
  if (!hasIds && outer.form === numberedHeadings && shareOf(outer.blocks, ownsCriteria) >= 0.5) return false;
  // Headings that only name an area ("Backend") merely group the instructions under them.
  const areAreas =
    outer.form.needsActions === true &&
    shareOfWork(outer.blocks) < 0.5 &&
    shareOf(outer.blocks, namesFile) < 0.5;
  return inner.form.innerRank > (areAreas ? 0 : outer.form.outerRank);
}

/** Moves out to an enclosing level if that level holds the tasks, or may have other tasks beside these. */
function ascend(level: Candidate, others: Candidate[]): Candidate {
  const outer = others.find((outer) => {
    if (outer.areChapters || outer.form.weight * 2 < level.form.weight) return false;
    const held = heldBy(outer.blocks, level.blocks);
    const share = [...held.values()].flat().length / level.blocks.length;
    if (share < 0.6 || (held.size === 1 && (outer.blocks.length === 1 || outer.form.outerRank < 4)))
      return false;
    // The one chapter that lists the work with its prerequisites is not a task beside the other chapters.
    if (
      held.size === 1 &&
      outer.form.innerRank < UNMISTAKABLE_RANK &&
      shareOf(level.blocks, ownsPrerequisites) > 0.5
    )
      return false;
    return (share === 1 && !outer.form.needsActions) || !innerAreTasks(outer, level, held);
  });
  return outer
    ? ascend(
        outer,
        others.filter((other) => other !== outer),
      )
    : level;
}

/** Returns the tasks at or under this level. Each block is divided by its highest-ranked inner level, if it has one. */
function descend(level: Candidate, others: Candidate[]): Block[] {
  const finer = others
    .map((inner) => ({ inner, held: heldBy(level.blocks, inner.blocks) }))
    .filter(({ inner, held }) => held.size > 0 && innerAreTasks(level, inner, held))
    .sort((a, b) => b.inner.form.innerRank - a.inner.form.innerRank);
  const divided = new Set(finer.flatMap(({ held }) => [...held.keys()]));
  const areTicked = level.blocks.every((block) => block.ticked !== undefined);
  const onlyGathers =
    level.form === phases ? divided.size > 1 : shareOfWork(level.blocks) < 0.4 && !level.areAnnounced;
  const isSure = areTicked || (onlyGathers && (finer[0]?.inner.form.innerRank ?? 0) >= UNMISTAKABLE_RANK);
  if (divided.size * 2 < level.blocks.length && !isSure) return level.blocks;

  const parts: Held = new Map();
  for (const { inner, held } of finer) {
    const blocks = [...held].flatMap(([holder, blocks]) => (parts.has(holder) ? [] : blocks));
    const isLesser =
      inner.form.innerRank < UNMISTAKABLE_RANK && (finer[0]?.inner.form.innerRank ?? 0) >= UNMISTAKABLE_RANK;
    // When other phases hold unmistakable tasks, a plain list counts only if it reads like work.
    if (blocks.length === 0 || (isLesser && shareOfWork(blocks) < 0.5)) continue;
    // What is a task's detail in most phases is a detail in the rest too, so those phases stay whole.
    const details = [...heldBy([...parts.values()].flat(), inner.blocks).values()].flat();
    if (level.form === phases && details.length > blocks.length) continue;
    const between = finer.map((one) => one.inner).filter((other) => other !== inner);
    const chosen = ascend({ ...inner, blocks }, between);
    const rest = others.filter((other) => other !== chosen && (other !== inner || between.includes(chosen)));
    for (const [holder, tasks] of heldBy(level.blocks, descend(chosen, rest)))
      if (!parts.has(holder)) parts.set(holder, tasks);
  }
  // Among phases of checkboxes, a phase with none is future work. Among phases of steps, it counts as one step.
  const listsOnly =
    shareOf([...parts.values()].flat(), (block) => block.ticked !== undefined || block.kind === 'row') > 0.5;
  const keepsWhole =
    areTicked || !(listsOnly || level.form.needsActions || divided.size * 2 < level.blocks.length);
  // A bare line for a phase that is divided elsewhere is only an overview.
  const dividedIds = new Set([...parts.keys()].map(({ markers }) => markers[0]?.id));
  const isEcho = ({ children, markers: [marker] }: Block): boolean =>
    marker?.kind === 'phase' && children.length === 0 && dividedIds.has(marker.id);
  return level.blocks.flatMap((block) => parts.get(block) ?? (keepsWhole && !isEcho(block) ? block : []));
}

/** One list that could be the plan's tasks, with a score for how certain that is. */
export interface TaskList {
  tasks: Block[];
  score: number;
}

/** Only this many candidates are followed to their tasks. */
const MOST_LISTS = 6;

/** Returns the lists that could be the plan's tasks, the likeliest first. Two of them may be the same. */
export function taskLists(root: Block): TaskList[] {
  const all = candidatesOf(root)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_CANDIDATES);
  const besides = (one: Candidate): Candidate[] => all.filter((other) => other !== one);
  return all.slice(0, MOST_LISTS).map((start) => {
    const level = ascend(start, besides(start));
    return { tasks: correctTasks(descend(level, besides(level))), score: start.score };
  });
}

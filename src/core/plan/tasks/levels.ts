// This file lists the ways to read an outline as cards, so that a person can correct the first guess.
import { subStepsOf, titleOf } from '../cards/details';
import { MAX_TASKS } from '../limits';
import { ancestors, groupBy, type Block } from '../outline/block';
import { shareOf } from '../vocabulary/actions';
import { roleOf } from '../vocabulary/sections';
import type { TaskList } from './level';

export interface Level {
  tasks: Block[];
  /** The finer tasks that this level gathers. */
  parts?: Block[];
  /** The coarser tasks that this level divides. */
  wholes?: Block[];
}

const MOST_LEVELS = 5;
const EXAMPLES = 3;

/** Gathers the tasks under the headings or items that hold them, at each depth. */
function coarser(parts: Block[]): Level[] {
  const held = groupBy(parts.flatMap(ancestors), (group) => group);
  // A label such as "Tasks:" names no piece of work.
  const isGroup = (block: Block): boolean =>
    held.get(block)?.length !== parts.length &&
    (block.markers.length > 0 || (block.title !== '' && roleOf(block) !== 'plan'));
  const chains = parts.map((part) => ancestors(part).filter(isGroup).reverse());
  return Array.from({ length: Math.max(...chains.map((chain) => chain.length)) }, (_, depth) => ({
    tasks: [...new Set(parts.map((part, place) => chains[place]?.[depth] ?? part))],
    parts,
  }));
}

function finer(wholes: Block[]): Level[] {
  const steps = wholes.map(subStepsOf);
  if (shareOf(steps, (own) => own.length > 0) < 0.2) return [];
  return [{ tasks: wholes.flatMap((whole, place) => (steps[place]?.length ? steps[place] : whole)), wholes }];
}

/** Whether most of the blocks are, hold or stand under the level's tasks. */
function overlaps(blocks: Block[], { tasks }: Level): boolean {
  const [own, around] = [new Set(tasks), new Set(tasks.flatMap(ancestors))];
  const isNear = (block: Block): boolean =>
    around.has(block) || [block, ...ancestors(block)].some((outer) => own.has(outer));
  return shareOf(blocks, isNear) > 0.5;
}

/** Returns the first guess, its groups, its sub-steps and the lists elsewhere in the text, the fewest cards first. */
export function levelsOf(guess: Block[], others: TaskList[]): Level[] {
  const levels: Level[] = [{ tasks: guess }];
  const offer = (level: Level): void => {
    const isNew = levels.every(
      (other) => other.tasks.length !== level.tasks.length || !overlaps(level.tasks, other),
    );
    if (isNew && level.tasks.length > 1 && level.tasks.length <= MAX_TASKS) levels.push(level);
  };
  [...finer(guess), ...coarser(guess)].forEach(offer);
  for (const { tasks } of others) if (!levels.some((level) => overlaps(tasks, level))) offer({ tasks });
  return levels.slice(0, MOST_LEVELS).sort((a, b) => a.tasks.length - b.tasks.length);
}

export const examplesOf = ({ tasks }: Level): string[] =>
  tasks.slice(0, EXAMPLES).map((task) => titleOf(task, task.title));

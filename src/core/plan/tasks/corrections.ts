// This file corrects the chosen tasks, by adding missed ones and removing repeats and entries that are not work.
import { sizeOf } from './candidates';
import { groupBy, opensWithTick, type Block } from '../outline/block';
import { roleNamed } from '../vocabulary/sections';
import { similarity, termsOf } from '../vocabulary/similarity';

/** Siblings with the same result look like members of one list. */
function lookOf(block: Block): string | undefined {
  const { kind, depth, ticked, markers } = block;
  if (kind === 'item' && (ticked !== undefined || opensWithTick(block))) return 'box';
  if (kind === 'row') return kind;
  return markers[0] && `${kind} ${kind === 'heading' ? depth : ''} ${markers[0].word}`;
}

/** Adds the members of a task list that were missed because they have no id, or an id of another kind. */
function withMissedSiblings(tasks: Block[]): Block[] {
  const taken = new Set(tasks);
  for (const task of tasks)
    for (let group = task.parent; group && !taken.has(group); group = group.parent) taken.add(group);
  const odd = [...groupBy(tasks, (task) => task.parent)].flatMap(([parent, members]) => {
    const looks = groupBy(members, lookOf);
    const others = groupBy(parent?.children.filter((block) => !taken.has(block)) ?? [], lookOf);
    return [...others].flatMap(([look, blocks]) =>
      look && blocks.length <= (looks.get(look)?.length ?? 0) ? blocks : [],
    );
  });
  return [...tasks, ...odd].sort((a, b) => a.line - b.line);
}

/** Of tasks with the same number, one that only repeats the fullest, as an overview does, is dropped. */
function withoutRepeats(tasks: Block[]): Block[] {
  const numbered = tasks.filter((task) => task.markers.length > 0);
  const namesakes = [
    ...groupBy(numbered, ({ markers: [marker] }) => `${marker?.word} ${marker?.id}`).values(),
  ];
  const repeated = namesakes.filter(({ length }) => length === 2 || length === 3);
  const repeats = new Set<Block>();
  for (const same of repeated) {
    const fullest = same.reduce((best, task) =>
      sizeOf(task) > sizeOf(best) || (sizeOf(task) > 1 && sizeOf(task) === sizeOf(best)) ? task : best,
    );
    for (const task of same) {
      // Numbers start again in each phase.
      const inOtherPhase =
        task.parent !== fullest.parent && task.parent?.markers.length && fullest.parent?.markers.length;
      if (task === fullest || inOtherPhase) continue;
      const alike = similarity(termsOf(task.title), termsOf(fullest.title));
      const isBare = sizeOf(task) <= 2 && sizeOf(fullest) > 1;
      const isWholeList =
        repeated.length === namesakes.length && task.children.length === 0 && task.parent === fullest.parent;
      if (alike === 1 || (isBare && (alike > 0.3 || isWholeList))) repeats.add(task);
    }
  }
  return tasks.filter((task) => !repeats.has(task));
}

const WRAP_UP =
  /^(?:summary|conclusion|overview|recap|next steps|notes?|risks?|tips|まとめ|概要|おわりに|注意点|注意事項|補足|参考)[^:：]*$/i;
const LEFT_OUT = /^(?:out of scope|non-goals?|スコープ外|対象外|やらないこと)/i;
const isWork = ({ title, children }: Block): boolean =>
  title === '' ? children.length > 0 : !(WRAP_UP.test(title) && roleNamed(title)) && !LEFT_OUT.test(title);

export const correctTasks = (tasks: Block[]): Block[] =>
  withoutRepeats(withMissedSiblings(tasks)).filter(isWork);

import { fieldOf } from '../vocabulary/fields';
import type { Block } from '../outline/block';
import { roleOf } from '../vocabulary/sections';
import type { Scope, Scopes } from './scopes';
import type { Passage } from './statement';

/** The task or group that a block elsewhere stands for, such as its row in an overview table. */
function aliasOf(block: Block, scopes: Scopes, onOrder: boolean): Scope | undefined {
  const marker = block.markers.at(-1);
  const byMarker = marker && scopes.marked(marker);
  if (marker && marker.kind !== 'number') return byMarker;
  const isRow = block.kind === 'row' || block.kind === 'data';
  if (byMarker && (isRow || marker.word === '#' || marker.id.includes('.'))) return byMarker;
  const speaksOfOrder = onOrder || block.children.some((child) => fieldOf(child)?.kind === 'after');
  return speaksOfOrder && !roleOf(block)
    ? scopes.titled(block.lead ?? block.title.replace(/[:：].*/, ''))
    : undefined;
}

export function passagesOf(scopes: Scopes): Passage[] {
  const passages: Passage[] = [];
  const visit = (block: Block, outer: Omit<Passage, 'block'>): void => {
    const scope = scopes.of(block);
    const inTask = outer.inTask || scopes.isTask(scope);
    const own = scope ?? (inTask ? undefined : aliasOf(block, scopes, outer.onOrder));
    // A section that holds the whole plan is about no task in particular.
    const isWhole = own !== undefined && own.tasks.length === scopes.tasks.length && !inTask;
    const onOrder = !inTask && (outer.onOrder || roleOf(block) === 'order');
    const place = { about: isWhole ? undefined : (own ?? outer.about), inTask, onOrder };
    passages.push({ block, ...place });
    for (const child of block.children) visit(child, place);
  };
  for (const block of scopes.root.children) visit(block, { inTask: false, onOrder: false });
  return passages;
}

import { refuse } from '../../refusal';
import { MAX_PLAN_DEPTH } from '../limits';
import { adopt } from './adoption';
import { blockAt, type Block } from './block';
import { blocksOf } from './lines';

function holds(outer: Block, inner: Block): boolean {
  if (outer.kind === 'heading') return inner.kind !== 'heading' || inner.depth > outer.depth;
  // One space of indentation is a slip, not a level.
  return (
    inner.kind !== 'heading' &&
    (outer.kind === 'item' || outer.kind === 'text') &&
    inner.depth > outer.depth + 1
  );
}

function settle(block: Block, depth: number): void {
  if (depth > MAX_PLAN_DEPTH) refuse({ kind: 'plan-too-deep', limit: MAX_PLAN_DEPTH });
  if (block.children.length > 1) block.children = adopt(block.children);
  for (const child of block.children) {
    child.parent = block;
    settle(child, depth + 1);
    if (child.kind !== 'rule') block.end = Math.max(block.end, child.end);
  }
}

/**
 * The plan as a tree. It is built from lines rather than by a CommonMark parser, because pasted plans break CommonMark's
 * nesting rules all the time, and text that lost its Markdown has to give the same tree.
 */
export function outlineOf(lines: string[]): Block {
  const root = blockAt('root', 1);
  const open: Block[] = [];
  for (const block of blocksOf(lines)) {
    for (let top = open.at(-1); top && !holds(top, block); top = open.at(-1)) open.pop();
    (open.at(-1) ?? root).children.push(block);
    open.push(block);
  }
  settle(root, 0);
  return root;
}

import { refuse } from '../../refusal';
import { MAX_PLAN_DEPTH } from '../limits';
import { isOffer, opensOrderOfAll } from '../vocabulary/sections';
import { adopt } from './adoption';
import { blockAt, type Block } from './block';
import { blocksOf } from './lines';

function holds(outer: Block, inner: Block): boolean {
  if (outer.kind === 'heading') return inner.kind !== 'heading' || inner.depth > outer.depth;
  // One space of indentation is taken for a typing slip, so it does not nest a block.
  return (
    inner.kind !== 'heading' &&
    (outer.kind === 'item' || outer.kind === 'text') &&
    inner.depth > outer.depth + 1
  );
}

const CLOSING_LENGTH = 12;

/** Finds where a chat's closing remarks begin. They have no heading, but must not become part of the last step. */
function closingOf(blocks: Block[]): Block | undefined {
  const lastHeading = blocks.findLastIndex(({ kind }) => kind === 'heading');
  if (lastHeading < 0) return;
  const tail = blocks.slice(Math.max(lastHeading + 2, blocks.length - CLOSING_LENGTH));
  const onlyProseAfter = (at: number): boolean =>
    tail.slice(at + 1).every(({ kind, markers }) => kind === 'text' && markers.length === 0);
  const inTail = tail.find(
    (block, at) =>
      block.depth === 0 &&
      (isOffer(block) ||
        opensOrderOfAll(block, tail[at + 1]) ||
        (block.kind === 'rule' && onlyProseAfter(at))),
  );
  const next = blocks[lastHeading + 1];
  return next && isOffer(next) && next === blocks.at(-1) ? next : inTail;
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
 * Builds the plan's tree from its lines. A CommonMark parser would not do, because pasted plans often break its nesting
 * rules, and text that lost its Markdown has to give the same tree.
 */
export function outlineOf(lines: string[]): Block {
  const root = blockAt('root', 1);
  const open: Block[] = [];
  const blocks = blocksOf(lines);
  const closing = closingOf(blocks);
  for (const block of blocks) {
    if (block === closing) open.length = 0;
    for (let top = open.at(-1); top && !holds(top, block); top = open.at(-1)) open.pop();
    (open.at(-1) ?? root).children.push(block);
    open.push(block);
  }
  settle(root, 0);
  return root;
}

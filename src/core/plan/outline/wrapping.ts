import { fieldKind } from '../vocabulary/fields';
import type { Block } from './block';

/** A line that ends like this must continue on the next line. */
const UNFINISHED =
  /(?:[,、]|\s(?:the|and|or|of|on|in|by|to|for|from|with|after|before|until|once|both|which|that|depends?|requires?))$/i;
const LONGEST_SENTENCE = 1_000;

function continues(last: Block, block: Block): boolean {
  const isAdjacent = block.kind === 'text' && block.line === last.line + 1;
  if (!isAdjacent || !UNFINISHED.test(last.text.slice(-12))) return false;
  // "Step 1: Sign in" also ends on a preposition, but "Step 2: Sign out" does not continue it.
  const label = /^([^:：]{1,40})[:：]/.exec(block.text)?.[1];
  if (label !== undefined && (block.markers.length > 0 || fieldKind(label))) return false;
  return last.markers.length === 0 || (last.kind === 'item' && block.depth > last.depth);
}

/**
 * Joins a wrapped sentence onto its first line, so that "depends on" is read with its object and a line that happens to
 * open with "Phase 2." starts no task. Titles are not changed.
 */
export function joinWrapped(blocks: Block[]): void {
  let first: Block | undefined;
  let last: Block | undefined;
  for (const block of blocks) {
    if (first && last && first.text.length < LONGEST_SENTENCE && continues(last, block)) {
      first.text += ` ${block.text}`;
      Object.assign(block, { markers: [], title: block.text });
    } else first = block.kind === 'text' || block.kind === 'item' ? block : undefined;
    last = block;
  }
}

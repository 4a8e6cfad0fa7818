// This file gathers what a plan says about the project. Every brief has it, so it must hold none of the steps.
import type { Draft, Lines } from '../draft';
import { ancestors, descendants, type Block } from '../outline/block';
import { isNamed } from '../outline/marker';
import { titleIn } from '../tasks/announcement';
import { shareOf } from '../vocabulary/actions';
import { isOffer, roleOf } from '../vocabulary/sections';
import { titleOf } from './details';
import { workFinder } from './named-work';

export const CONTEXT_BUDGET = 4000;
const CUT = `[The plan says more about the project. This was cut to ${CONTEXT_BUDGET} characters.]`;

/** A line, row or fence of the context. It is shown only together with the headings and items above it. */
interface Piece {
  block: Block;
  text: string;
  /** Pieces with a lower cost are kept first. */
  cost: number;
}

const lastOwnLine = ({ kind, line, end, children: [child] }: Block): number =>
  kind === 'row' || kind === 'data' || !child ? end : Math.max(line, child.line - 1);

/** Lists the blocks that belong to no task and do not speak of one. */
function generalBlocks(root: Block, tasks: Block[]): Block[] {
  const isTask = new Set(tasks);
  const holders = new Set(tasks.flatMap(ancestors));
  const [first, last] = [
    tasks.reduce((a, b) => (b.line < a.line ? b : a)),
    tasks.reduce((a, b) => (b.end > a.end ? b : a)),
  ];
  const title = titleIn(root);
  const namesWork = workFinder(
    tasks,
    tasks.map((task) => titleOf(task, task.title)),
  );
  const isStep = (block: Block): boolean =>
    isTask.has(block) ||
    block.ticked !== undefined ||
    block.markers.some((marker) => isNamed(marker) && marker.kind !== 'code') ||
    namesWork(block.kind === 'code' ? block.title : [block.text, ...cellsOf(block)].join(' '));

  const visit = (parent: Block): Block[] => {
    // A list or table in which most entries are steps is an overview, however it words the rest.
    const entries = parent.children.filter(
      ({ kind }) => kind === 'item' || kind === 'row' || kind === 'data',
    );
    const overview = new Set(entries.length > 2 && shareOf(entries, isStep) >= 0.5 ? entries : []);
    return parent.children.flatMap((block) => {
      const holdsAll = block === title || (block.line < first.line && block.end >= last.end);
      if (holdsAll) return [...(block.kind === 'heading' && !isStep(block) ? [block] : []), ...visit(block)];
      if (holders.has(block))
        return block.markers.length === 0 && block.depth === 1 && block.line < first.line ? visit(block) : [];
      if (
        block.kind === 'rule' ||
        overview.has(block) ||
        isOffer(block) ||
        roleOf(block) === 'order' ||
        isStep(block)
      )
        return [];
      if (block.kind === 'row' || block.kind === 'data') return [block];
      const inner = visit(block);
      // A title or label whose contents were all left out says nothing.
      const isLabel =
        block.kind === 'heading' ? block.depth > 1 || block.children.length > 0 : /[:：]$/.test(block.title);
      return isLabel && inner.length === 0 ? [] : [block, ...inner];
    });
  };
  const found = visit(root);
  const filled = new Set(found.flatMap(ancestors));
  return found.filter((block) => block.kind !== 'heading' || block.depth === 1 || filled.has(block));
}

const cellsOf = (block: Block): string[] =>
  block.kind === 'row' || block.kind === 'data' ? descendants(block).map(({ text }) => text) : [];

/** Every section's opening comes before any section's later lines. Code, and what follows the tasks, count for less. */
function piecesOf(blocks: Block[], lines: string[], firstTask: number): Piece[] {
  const used = new Map<Block | undefined, number>();
  return blocks.map((block, place) => {
    const text = lines
      .slice(block.line - 1, lastOwnLine(block))
      .join('\n')
      .trimEnd();
    const section = ancestors(block).findLast(({ kind, depth }) => kind === 'heading' && depth > 1);
    const before = (used.get(section) ?? 0) + text.length * (block.kind === 'code' ? 3 : 1);
    used.set(section, before);
    return {
      block,
      text,
      cost: before * (section ? 1 : 0.25) * (block.line < firstTask ? 1 : 2) + place * 4,
    };
  });
}

function withinBudget(pieces: Piece[]): Piece[] {
  const pieceOf = new Map(pieces.map((piece) => [piece.block, piece]));
  const kept = new Set<Piece>();
  let room = CONTEXT_BUDGET - CUT.length - 2;
  for (const { block } of pieces.toSorted((a, b) => a.cost - b.cost)) {
    if (block.kind === 'heading' && block.depth > 1) continue;
    const added = [block, ...ancestors(block)]
      .flatMap((one) => pieceOf.get(one) ?? [])
      .filter((piece) => !kept.has(piece));
    const size = added.reduce((sum, { text }) => sum + text.length + 2, 0);
    if (size > room) continue;
    room -= size;
    for (const piece of added) kept.add(piece);
  }
  return pieces.filter((piece) => kept.has(piece));
}

/** Returns the text outside the tasks, without overviews of them and without the invariants, which briefs list apart. */
export function contextOf(
  root: Block,
  lines: string[],
  tasks: Block[],
  invariants: string[],
): Pick<Draft, 'context' | 'contextLines'> {
  const general = generalBlocks(root, tasks);
  const rules = new Set(
    general.filter((block) => block.children.length === 0 && invariants.includes(block.title)),
  );
  for (const block of general.toReversed())
    if (
      block.children.length > 0 &&
      block.depth !== 1 &&
      block.children.every((child) => rules.has(child) || child.kind === 'rule')
    )
      rules.add(block);
  const all = piecesOf(
    general.filter((block) => !rules.has(block)),
    lines,
    tasks[0]?.line ?? 0,
  );
  const kept = withinBudget(all);
  const words = kept.map(({ block, text }, place) =>
    place > 0 && !lines[block.line - 2]?.trim() ? `\n${text}` : text,
  );
  if (kept.length < all.length) words.push(`\n${CUT}`);

  const contextLines: Lines[] = [];
  for (const block of [...kept.map((piece) => piece.block), ...rules].sort((a, b) => a.line - b.line)) {
    const open = contextLines.at(-1);
    if (open && lines.slice(open[1], block.line - 1).every((line) => line.trim() === ''))
      open[1] = Math.max(open[1], lastOwnLine(block));
    else contextLines.push([block.line, lastOwnLine(block)]);
  }
  return { context: words.join('\n').trim() || undefined, contextLines };
}

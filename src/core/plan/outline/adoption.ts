// Pasted plans often show what belongs to what by order alone: the bullets after "2. Schema" are not indented, and
// "Step 1" or "Risks" is a bare line. Here such a block adopts the siblings that follow it.
import { fieldKind } from '../vocabulary/fields';
import { isOffer, opensOrderOfAll, roleNamed } from '../vocabulary/sections';
import type { Block } from './block';
import { styleOf } from './marker';

const isWhollyBold = (block: Block): boolean =>
  block.lead !== undefined && block.title.length <= block.lead.length + 1;

/** Whether a plain line serves as a heading. */
function isTitleLine(block: Block): boolean {
  if (
    block.kind !== 'text' ||
    block.markers.length > 0 ||
    block.children.length > 0 ||
    block.title.length > 60
  )
    return false;
  if (/[。.!！:：]./.test(block.title) || /[。.]$/.test(block.title)) return false;
  return isWhollyBold(block) || /^[■◆●▼【]/.test(block.text) || roleNamed(block.title) !== undefined;
}

/** A new section ends the last member of a series, unless earlier members also had a section of that name. */
function endsSeries(block: Block, next: Block | undefined, seen: Set<string>): boolean {
  if (block.kind === 'rule' || isOffer(block) || opensOrderOfAll(block, next)) return true;
  if (!(block.kind === 'heading' || isTitleLine(block)) || seen.has(block.title)) return false;
  const field = fieldKind(block.title);
  return roleNamed(block.title) !== undefined && field !== 'doneWhen' && field !== 'after';
}

const lastNumber = (id: string): number => {
  const last = id.replace(/\.0$/, '').split('.').at(-1) ?? '';
  return /\d/.test(last) ? Number(/\d+/.exec(last)?.[0]) : last.charCodeAt(0) - 96;
};

/** Maps each marked sibling to the index of the next one in its series. */
function successors(siblings: Block[]): Map<number, number> {
  const next = new Map<number, number>();
  const open: { style: string; number: number; stem: string; at: number }[] = [];
  siblings.forEach((block, at) => {
    const [marker] = block.markers;
    if (!marker || block.kind === 'row' || block.kind === 'data') return;
    const style = `${block.kind} ${styleOf(marker)}`;
    const number = lastNumber(marker.id);
    const stem = marker.id.replace(/\.0$/, '').replace(/[^.]*$/, '');
    const recent = open
      .slice(-8)
      .filter((series) => series.style === style)
      .reverse();
    // A list may start again inside another, but "Task 1" after "Task 3" is only out of order.
    const series =
      (marker.kind === 'number' ? undefined : recent[0]) ??
      recent.find((series) => series.number + 1 === number && series.stem === stem) ??
      recent.find(
        (series) =>
          (number > 1 && series.stem === stem) ||
          (number === 1 && series.number === 1) ||
          series.stem !== stem,
      );
    if (series) {
      next.set(series.at, at);
      open.length = open.lastIndexOf(series);
    }
    open.push({ style, number, stem, at });
  });
  return next;
}

/** Returns the index at which the block at `at` stops adopting siblings. */
type AdoptionEnd = (at: number) => number;

function seriesEnd(siblings: Block[]): AdoptionEnd {
  const next = successors(siblings);
  const adopting = new Set(
    [...next].filter(([at, successor]) => successor > at + 1).map(([, successor]) => successor),
  );
  return (at) => {
    const block = siblings[at];
    const marker = block?.markers[0];
    if (!marker || block.kind === 'row' || block.kind === 'data') return at + 1;
    let end = next.get(at);
    if (end !== undefined) {
      // A title just before the next member belongs to that member, as "Frontend" does in "2. API / Frontend / 3.
      // Page".
      const before = siblings[end - 1];
      return before &&
        end - 1 > at &&
        (isTitleLine(before) || (before.kind === 'text' && before.markers[0]?.kind === 'phase'))
        ? end - 1
        : end;
    }
    const seen = new Set(siblings.slice(Math.max(0, at - 100), at).map(({ title }) => title));
    const adoptsAll =
      adopting.has(at) ||
      (block.kind === 'text' && marker.kind !== 'code') ||
      (marker.word === '1.1' && isWhollyBold(block));
    const belongs = (other: Block, place: number): boolean => {
      const [next, isFirst] = [siblings[place + 1], place === at + 1];
      const [its] = other.markers;
      if (endsSeries(other, next, seen) || (other.kind === 'heading' && block.kind !== 'heading'))
        return false;
      if (its && other.kind === block.kind && styleOf(its) === styleOf(marker)) return false;
      if (its?.id.startsWith(`${marker.id.replace(/\.0$/, '')}.`)) return true;
      if (other.kind === 'heading' || (its?.kind === 'phase' && marker.kind !== 'phase')) return false;
      return adoptsAll || (isFirst && other.kind === 'code' && /[:：]$/.test(block.text));
    };
    end = at + 1;
    for (let other = siblings[end]; other && belongs(other, end);) other = siblings[++end];
    return end;
  };
}

const titleEnd =
  (siblings: Block[]): AdoptionEnd =>
  (at) => {
    const block = siblings[at];
    if (!block || !isTitleLine(block)) return at + 1;
    const stops = (other: Block): boolean =>
      other.kind === 'heading' ||
      other.kind === 'rule' ||
      isOffer(other) ||
      isTitleLine(other) ||
      (other.kind === 'text' && (other.markers.length > 0 || other.lead !== undefined));
    let end = at + 1;
    for (let other = siblings[end]; other && !stops(other); other = siblings[++end]) {
      // A title's section ends with its list, unless prose came before the list.
      if (other.kind === 'text' && siblings[end - 1]?.kind === 'item') break;
      if (other.kind === 'item' && other.markers[0]?.id === '1' && siblings[end - 1]?.kind === 'item') break;
    }
    return end;
  };

/** A line such as "Would you like me to:" adopts the list that follows it. */
const leadInEnd =
  (siblings: Block[]): AdoptionEnd =>
  (at) => {
    const block = siblings[at];
    const first = siblings[at + 1];
    if (
      block?.kind !== 'text' ||
      block.children.length > 0 ||
      !first ||
      !(/[:：]$/.test(block.text) || isOffer(block))
    )
      return at + 1;
    let end = at + 1;
    while (siblings[end]?.kind === 'item' && siblings[end]?.markers.length === first.markers.length) end++;
    return end;
  };

/** Moves each adopted sibling into its adopter's children, and returns the siblings that remain. */
export function adopt(siblings: Block[]): Block[] {
  return [seriesEnd, titleEnd, leadInEnd].reduce((blocks, reachIn) => {
    const reach = reachIn(blocks);
    const remaining: Block[] = [];
    for (let at = 0, block = blocks[0]; block; block = blocks[at]) {
      const end = reach(at);
      if (end > at + 1) block.children = block.children.concat(blocks.slice(at + 1, end));
      remaining.push(block);
      at = end;
    }
    return remaining;
  }, siblings);
}

import { fieldOf } from '../vocabulary/fields';
import { blockAt, type Block } from '../outline/block';
import { readInline } from '../outline/inline';
import { roleOf } from '../vocabulary/sections';
import type { Scope, Scopes } from './scopes';
import type { Passage } from './statement';

/** Finds the task or group that a block stands for, as a row in an overview table does. */
function aliasOf(block: Block, scopes: Scopes, inOrderSection: boolean): Scope | undefined {
  const marker = block.markers.at(-1);
  const byMarker = marker && scopes.marked(marker);
  if (marker && marker.kind !== 'number') return byMarker;
  const isRow = block.kind === 'row' || block.kind === 'data';
  if (byMarker && (isRow || marker.word === '#' || marker.id.includes('.'))) return byMarker;
  const speaksOfOrder = inOrderSection || block.children.some((child) => fieldOf(child)?.kind === 'after');
  return speaksOfOrder && !roleOf(block)
    ? scopes.titled(block.lead ?? block.title.replace(/[:：].*/, ''))
    : undefined;
}

/**
 * In "3. After #4: Wave 3", the 3 only counts the lines. It names a task if the list does not count from 1, if the list
 * has a line for each task, or if the line repeats that task's title.
 */
function wordsOf(block: Block, scopes: Scopes, alias?: Scope): string {
  const {
    kind,
    markers: [marker],
    parent,
    text,
  } = block;
  if (kind !== 'item' || marker?.kind !== 'number' || !/^1[.)]$/.test(marker.word)) return text;
  const list = parent?.children.slice(0, 200).filter((other) => other.markers[0]?.word === marker.word) ?? [];
  const named = scopes.marked(marker);
  const isId = list[0]?.markers[0]?.id !== '1' || list.length === scopes.tasks.length || named === alias;
  return isId ? text : text.replace(/^[(（]?[\d０-９]+[.)．）] ?/, '');
}

export const isDiagram = ({ kind, text }: Block): boolean =>
  kind === 'code' && /^(?:|text|txt|plain(?:text)?|ascii)$/.test(text);

/** Matches a connector or a wide gap that is followed by an id. */
const NEXT_LABEL =
  /(?:[─→►▶>]| {2}) ?(?=(?:[A-Za-z]{1,5}|[ァ-ー]{3,4})[ -]?\d(?![\d.]* ?の?(?:完了)?後))(?<!: +)/;

/** A fence in a section on order may hold sentences, in a drawing or in place of one. */
function linesIn(fence: Block, scopes: Scopes): Passage[] {
  return fence.title.split('\n').flatMap((line, at) =>
    line
      .slice(0, 400)
      .split(NEXT_LABEL)
      .map((written): Passage => {
        const words = written.replace(/^[\s─-╿|+>→►▶-]+|[\s─-╿]+$/g, '');
        const block = blockAt('text', fence.line + at + 1, { ...readInline(words), parent: fence });
        return {
          block,
          words: block.text,
          about: aliasOf(block, scopes, false),
          inTask: false,
          inOrderSection: true,
          fenced: true,
        };
      }),
  );
}

export function passagesOf(scopes: Scopes): Passage[] {
  const passages: Passage[] = [];
  const visit = (block: Block, outer: Omit<Passage, 'block' | 'words'>): void => {
    const scope = scopes.of(block);
    const inTask = outer.inTask || scopes.isTask(scope);
    const own = scope ?? (inTask ? undefined : aliasOf(block, scopes, outer.inOrderSection));
    // A section that holds the whole plan is about no task in particular.
    const isWhole = own !== undefined && own.tasks.length === scopes.tasks.length && !inTask;
    const inOrderSection = !inTask && (outer.inOrderSection || roleOf(block) === 'order');
    const place = { about: isWhole ? undefined : (own ?? outer.about), inTask, inOrderSection };
    passages.push({ block, words: scope || inTask ? block.text : wordsOf(block, scopes, own), ...place });
    if (inOrderSection && isDiagram(block)) for (const line of linesIn(block, scopes)) passages.push(line);
    for (const child of block.children) visit(child, place);
  };
  for (const block of scopes.root.children) visit(block, { inTask: false, inOrderSection: false });
  return passages;
}

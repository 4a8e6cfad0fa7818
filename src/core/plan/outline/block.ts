import type { Marker } from './marker';

/** A heading, list item, paragraph line, table row or code fence, with everything that belongs under it. */
export interface Block {
  /** A `row` is in a table of tasks; the rows of any other table are `data`. */
  kind: 'root' | 'heading' | 'item' | 'text' | 'row' | 'data' | 'code' | 'rule';
  /** First and last line, counted from 1. The last includes the children. */
  line: number;
  end: number;
  /** This is the level of a heading, or the indentation of any other block. */
  depth: number;
  /** The words without Markdown, checkbox or markers. For code, the lines between the fences. */
  title: string;
  /** The words without Markdown, markers included. For code, the fence's language. */
  text: string;
  /** The bold words that the title opens with. */
  lead?: string;
  /** A line can have several markers. `3. T-12: Title` has two. */
  markers: Marker[];
  /** Bracketed labels such as `[P]` and `[US1]`, in lower case. */
  tags: string[];
  /** This is set only if the block has a checkbox. */
  ticked?: boolean;
  /** The line itself says that the work is finished. */
  finished?: boolean;
  /** The block comes from front matter that lists the tasks. */
  declared?: boolean;
  /** An id that is a name rather than a number, in lower case: `setup-db`. */
  slug?: string;
  parent?: Block;
  children: Block[];
}

export function blockAt(kind: Block['kind'], line: number, rest: Partial<Block> = {}): Block {
  return {
    kind,
    line,
    end: line,
    depth: 0,
    title: '',
    text: '',
    markers: [],
    tags: [],
    children: [],
    ...rest,
  };
}

export const opensWithTick = ({ text }: Block): boolean => /^[✅✔✓]/.test(text);

/** Lists everything under a block in reading order. A block that `enter` rejects is skipped with its children. */
export function descendants(block: Block, enter: (block: Block) => boolean = () => true): Block[] {
  const found: Block[] = [];
  const visit = (child: Block): void => {
    if (!enter(child)) return;
    found.push(child);
    child.children.forEach(visit);
  };
  block.children.forEach(visit);
  return found;
}

/** Lists the nearest ancestor first. */
export function ancestors(block: Block): Block[] {
  const found: Block[] = [];
  for (let at = block.parent; at; at = at.parent) found.push(at);
  return found;
}

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

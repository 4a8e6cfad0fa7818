import { MOST_PREREQUISITES } from '../../core/board/prerequisites';

export interface Linked {
  finished: boolean;
  after: Linked[];
}

export interface DroppedLink<Node> {
  kind: 'cycle' | 'too-many';
  from: Node;
  to: Node;
}

/** Removes the links that a board cannot hold, and returns those whose removal changes the order. */
export function dropInvalidLinks<Node extends Linked & { after: Node[] }>(
  nodes: readonly Node[],
): DroppedLink<Node>[] {
  return [...breakLoops(nodes), ...nodes.flatMap(keepWithinLimit)];
}

/** The depth-first search uses no recursion, because a chain can be 10,000 tasks deep. */
function breakLoops<Node extends { after: Node[] }>(nodes: readonly Node[]): DroppedLink<Node>[] {
  const dropped: DroppedLink<Node>[] = [];
  const state = new Map<Node, 'on-path' | 'clear'>();
  const path: { node: Node; rest: Node[] }[] = [];
  const enter = (node: Node): void => {
    state.set(node, 'on-path');
    path.push({ node, rest: node.after.splice(0).reverse() });
  };
  // The search starts at the last task, so that the dropped link is the one that points to a later task.
  for (const start of nodes.toReversed()) {
    if (!state.has(start)) enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.rest.pop();
      if (!next) {
        state.set(top.node, 'clear');
        path.pop();
      } else if (state.get(next) === 'on-path') {
        dropped.push({ kind: 'cycle', from: top.node, to: next });
      } else {
        top.node.after.push(next);
        if (!state.has(next)) enter(next);
      }
    }
  }
  return dropped;
}

/** Dropping a link loses nothing if its task is finished or another open prerequisite already waits for it. */
function keepWithinLimit<Node extends { finished: boolean; after: Node[] }>(from: Node): DroppedLink<Node>[] {
  if (from.after.length <= MOST_PREREQUISITES) return [];
  const open = from.after.filter(({ finished }) => !finished);
  const implied = new Set(open.flatMap(({ after }) => after.slice(-MOST_PREREQUISITES)));
  const needed = open.filter((node) => !implied.has(node));
  from.after = needed.slice(-MOST_PREREQUISITES);
  return needed.slice(0, -MOST_PREREQUISITES).map((to) => ({ kind: 'too-many', from, to }));
}

export function firstOfEach<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T> {
  return new Map(items.toReversed().map((item) => [keyOf(item), item]));
}

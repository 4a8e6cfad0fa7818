import { refuse } from '../refusal';

export const MOST_PREREQUISITES = 20;

interface Node {
  id: string;
  after: readonly string[];
}

/** Refuses unless `changed`, which are already part of `all`, leave the graph valid. */
export function checkPrerequisites(
  changed: readonly Node[],
  all: ReadonlyMap<string, Node>,
  alreadyMissing: readonly string[] = [],
): void {
  for (const { id, after } of changed) {
    if (after.includes(id)) refuse({ kind: 'self-prerequisite', id });
    const unknown = after.find((other) => !all.has(other) && !alreadyMissing.includes(other));
    if (unknown !== undefined) refuse({ kind: 'unknown-prerequisite', id: unknown });
    if (after.length > MOST_PREREQUISITES)
      refuse({ kind: 'too-many-prerequisites', id, limit: MOST_PREREQUISITES });
  }
  const loop = findLoop(changed, all);
  if (loop) refuse({ kind: 'cycle', loop });
}

/** A loop reachable from `starts`, first id repeated last. No recursion: chains can be 10,000 deep. */
export function findLoop(starts: readonly Node[], all: ReadonlyMap<string, Node>): string[] | undefined {
  const state = new Map<string, 'on-path' | 'clear'>();
  const path: { id: string; rest: string[] }[] = [];
  const enter = ({ id, after }: Node): void => {
    state.set(id, 'on-path');
    path.push({ id, rest: [...after] });
  };
  for (const start of starts) {
    if (!state.has(start.id)) enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const id = top.rest.pop();
      if (id === undefined) {
        state.set(top.id, 'clear');
        path.pop();
      } else if (state.get(id) === 'on-path') {
        const ids = path.map((step) => step.id);
        return [...ids.slice(ids.indexOf(id)), id];
      } else if (!state.has(id)) enter(all.get(id) ?? { id, after: [] });
    }
  }
  return undefined;
}

/** All that a card waits for, directly or not, nearest first. */
export function ancestorsOf<N extends Node>(node: Node, all: ReadonlyMap<string, N>): N[] {
  const ids = new Set(node.after);
  for (const id of ids) all.get(id)?.after.forEach((earlier) => ids.add(earlier));
  return [...ids].flatMap((id) => all.get(id) ?? []);
}

/** All that wait for a card, directly or not, nearest first. */
export function descendantsOf<N extends Node>(node: N, all: readonly N[]): N[] {
  const dependents = new Map<string, N[]>();
  for (const each of all)
    for (const id of each.after) dependents.set(id, [...(dependents.get(id) ?? []), each]);
  const found = new Set([node]);
  for (const { id } of found) dependents.get(id)?.forEach((later) => found.add(later));
  return [...found].slice(1);
}

export interface Linked {
  id: string;
  after: string[];
}

type Step = (id: string) => string[];

/** Links to cards that are not among `cards` are left out. */
export function neighboursOf(cards: Linked[]): { before: Step; dependentsOf: Step; around: Step } {
  const dependents = new Map(cards.map(({ id }) => [id, [] as string[]]));
  const prerequisites = new Map(
    cards.map(({ id, after }) => [id, after.filter((each) => dependents.has(each))]),
  );
  for (const { id, after } of cards) for (const each of after) dependents.get(each)?.push(id);
  const before: Step = (id) => prerequisites.get(id) ?? [];
  const dependentsOf: Step = (id) => dependents.get(id) ?? [];
  return { before, dependentsOf, around: (id) => [...before(id), ...dependentsOf(id)] };
}

/** Returns `start` and all that it reaches, nearest first. It does not recurse, as chains can be 10,000 deep. */
export function reach(start: string, step: Step, most = Infinity): Set<string> {
  const reached = new Set([start]);
  for (const id of reached) {
    for (const next of step(id)) {
      if (reached.size >= most) return reached;
      reached.add(next);
    }
  }
  return reached;
}

/** Returns the connected components of the graph. */
export function componentsOf<T extends Linked>(cards: T[]): T[][] {
  const { around } = neighboursOf(cards);
  const componentOf = new Map<string, T[]>();
  for (const card of cards) {
    const component = componentOf.get(card.id) ?? [];
    if (component.length === 0) for (const id of reach(card.id, around)) componentOf.set(id, component);
    component.push(card);
  }
  return [...new Set(componentOf.values())];
}

/** Chooses at most `most` cards: first those nearest to `centre`, then other components in list order. */
export function windowOf(cards: Linked[], centre: string | undefined, most: number): Set<string> {
  const { around } = neighboursOf(cards);
  const shown = new Set<string>();
  for (const start of [...(centre ? [centre] : []), ...cards.map(({ id }) => id)]) {
    if (shown.size >= most) break;
    if (!shown.has(start)) for (const id of reach(start, around, most - shown.size)) shown.add(id);
  }
  return shown;
}

export interface Linked {
  id: string;
  after: string[];
}

type Step = (id: string) => string[];

/** Links to cards that are not among `cards` are left out. */
export function neighboursOf(cards: Linked[]): { before: Step; behind: Step; around: Step } {
  const dependents = new Map(cards.map(({ id }) => [id, [] as string[]]));
  const prerequisites = new Map(
    cards.map(({ id, after }) => [id, after.filter((each) => dependents.has(each))]),
  );
  for (const { id, after } of cards) for (const each of after) dependents.get(each)?.push(id);
  const before: Step = (id) => prerequisites.get(id) ?? [];
  const behind: Step = (id) => dependents.get(id) ?? [];
  return { before, behind, around: (id) => [...before(id), ...behind(id)] };
}

/** `start` and all that can be reached from it, nearest first. No recursion: chains can be 10,000 deep. */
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

/** The groups of cards that links hold together. */
export function islandsOf<T extends Linked>(cards: T[]): T[][] {
  const { around } = neighboursOf(cards);
  const islandOf = new Map<string, T[]>();
  for (const card of cards) {
    const island = islandOf.get(card.id) ?? [];
    if (island.length === 0) for (const id of reach(card.id, around)) islandOf.set(id, island);
    island.push(card);
  }
  return [...new Set(islandOf.values())];
}

/** At most `most` cards: those nearest to `centre`, then other groups in the order of the list. */
export function windowOf(cards: Linked[], centre: string | undefined, most: number): Set<string> {
  const { around } = neighboursOf(cards);
  const shown = new Set<string>();
  for (const start of [...(centre ? [centre] : []), ...cards.map(({ id }) => id)]) {
    if (shown.size >= most) break;
    if (!shown.has(start)) for (const id of reach(start, around, most - shown.size)) shown.add(id);
  }
  return shown;
}

import { MOST_PREREQUISITES } from '../../board/prerequisites';
import type { DraftCard, DraftLink, DraftProblem } from '../draft';

interface Vertex {
  place: number;
  bit: bigint;
  /** One bit for each card that comes before this one, directly or not. */
  earlier: bigint;
  links: Map<string, DraftLink>;
  dependents: Vertex[];
}

export const inferredLink = (key: string): DraftLink => ({ key, inferred: true, evidence: '' });

/** The links between a draft's cards. It never holds a cycle: of two links that clash, the first one stays. */
export class Graph {
  readonly problems: DraftProblem[] = [];
  private readonly vertices = new Map<string, Vertex>();
  private readonly reported = new Set<string>();

  constructor(keys: string[]) {
    keys.forEach((key, place) => {
      const bit = 1n << BigInt(place);
      this.vertices.set(key, { place, bit, earlier: 0n, links: new Map(), dependents: [] });
    });
  }

  precedes(before: string, after: string): boolean {
    return (this.vertex(after).earlier & this.vertex(before).bit) !== 0n;
  }

  /** Makes `key` wait. A stated link that would close a loop becomes a problem; an inferred one just gives way. */
  link(key: string, link: DraftLink): void {
    const card = this.vertex(key);
    const prerequisite = this.vertex(link.key);
    const existing = card.links.get(link.key);
    if (existing) {
      if (existing.inferred && !link.inferred) card.links.set(link.key, link);
    } else if (key === link.key || this.precedes(key, link.key)) {
      if (!link.inferred) this.report({ kind: 'cycle', key, evidence: link.evidence });
    } else {
      card.links.set(link.key, link);
      prerequisite.dependents.push(card);
      const gained = prerequisite.earlier | prerequisite.bit;
      const pending = [card];
      for (const vertex of pending) {
        if ((vertex.earlier & prerequisite.bit) !== 0n) continue;
        vertex.earlier |= gained;
        pending.push(...vertex.dependents);
      }
    }
  }

  /** Those of the cards that no other of them waits for, in the plan's order. */
  latest(keys: string[]): string[] {
    const implied = keys.reduce((bits, key) => bits | this.vertex(key).earlier, 0n);
    return [...new Set(keys)]
      .filter((key) => (implied & this.vertex(key).bit) === 0n)
      .sort((a, b) => this.vertex(a).place - this.vertex(b).place);
  }

  /**
   * At most 20 of the cards, such that waiting for them is waiting for all. When dropping implied ones is not
   * enough, the surplus is queued in front of the last 20, so that no order is lost.
   */
  funnel(keys: string[], waiting: string, evidence: string): string[] {
    const latest = this.latest(keys);
    if (latest.length > MOST_PREREQUISITES)
      this.report({ kind: 'too-many-prerequisites', key: waiting, evidence });
    latest.forEach((key, index) => {
      const behind = latest[index + MOST_PREREQUISITES];
      if (behind !== undefined) this.link(behind, inferredLink(key));
    });
    return latest.slice(-MOST_PREREQUISITES);
  }

  report(problem: DraftProblem): void {
    const identity = JSON.stringify(problem);
    if (!this.reported.has(identity)) this.problems.push(problem);
    this.reported.add(identity);
  }

  /** The cards with their links, each within the limit and without inferred links that others imply. */
  apply(cards: DraftCard[]): DraftCard[] {
    // Funnelling one card gives links to cards before it, so those must come later.
    const depthOf = (key: string): bigint => this.vertex(key).earlier | this.vertex(key).bit;
    const dependentsFirst = [...this.vertices.keys()].sort((a, b) => (depthOf(a) < depthOf(b) ? 1 : -1));
    const crowded = (key: string): boolean => this.vertex(key).links.size > MOST_PREREQUISITES;
    while (dependentsFirst.some(crowded)) {
      for (const key of dependentsFirst) if (crowded(key)) this.fit(key);
    }
    return cards.map((card) => {
      const links = [...this.vertex(card.key).links.values()];
      const needed = new Set(this.latest(links.map((link) => link.key)));
      return { ...card, links: links.filter((link) => !link.inferred || needed.has(link.key)) };
    });
  }

  private fit(key: string): void {
    const { links } = this.vertex(key);
    const evidence = [...links.values()].find((link) => !link.inferred)?.evidence ?? '';
    const needed = this.funnel([...links.keys()], key, evidence);
    // What room is left goes to stated links, so that as much as possible shows where it came from.
    const stated = [...links.values()].filter((link) => !link.inferred).map((link) => link.key);
    const kept = new Set([...new Set([...needed, ...stated])].slice(0, MOST_PREREQUISITES));
    for (const before of links.keys()) if (!kept.has(before)) links.delete(before);
  }

  private vertex(key: string): Vertex {
    const vertex = this.vertices.get(key);
    if (!vertex) throw new Error(`The graph has no card ${key}`);
    return vertex;
  }
}

/** The graph of the cards' own links, stated ones first. */
export function graphOf(cards: DraftCard[]): Graph {
  const graph = new Graph(cards.map((card) => card.key));
  for (const inferred of [false, true]) {
    for (const card of cards) {
      for (const link of card.links) if (link.inferred === inferred) graph.link(card.key, link);
    }
  }
  return graph;
}

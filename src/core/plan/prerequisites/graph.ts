import { MOST_PREREQUISITES } from '../../board/prerequisites';
import type { DraftCard, DraftLink, DraftProblem } from '../draft';

interface Vertex {
  place: number;
  bit: bigint;
  /** This has one bit set for each direct or indirect prerequisite. */
  earlier: bigint;
  links: Map<string, DraftLink>;
  dependents: Vertex[];
}

export const inferredLink = (key: string): DraftLink => ({ key, inferred: true, evidence: '' });

/** Holds the links between a draft's cards. It never has a cycle, because a link that would close one is left out. */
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

  /** Adds a prerequisite to `key`. A link that would close a loop is dropped, and reported if it was stated. */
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

  /** Returns the cards that none of the others waits for, in the plan's order. */
  latest(keys: string[]): string[] {
    const implied = keys.reduce((bits, key) => bits | this.vertex(key).earlier, 0n);
    return [...new Set(keys)]
      .filter((key) => (implied & this.vertex(key).bit) === 0n)
      .sort((a, b) => this.vertex(a).place - this.vertex(b).place);
  }

  /**
   * Reduces the prerequisites to at most 20 without losing any order. Implied ones are dropped first, and any surplus
   * then becomes prerequisites of the last 20.
   */
  reduceToLimit(keys: string[], waiting: string, evidence: string): string[] {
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

  /** Returns the cards with their links, kept within the limit and without inferred links that others imply. */
  apply(cards: DraftCard[]): DraftCard[] {
    // Reducing a card's links adds links to its prerequisites, so dependents are handled first.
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
    const needed = this.reduceToLimit([...links.keys()], key, evidence);
    // Any room that is left goes to stated links, because they can show where they came from.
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

/** Builds the graph from the cards' own links, adding the stated ones first. */
export function graphOf(cards: DraftCard[]): Graph {
  const graph = new Graph(cards.map((card) => card.key));
  for (const inferred of [false, true]) {
    for (const card of cards) {
      for (const link of card.links) if (link.inferred === inferred) graph.link(card.key, link);
    }
  }
  return graph;
}

import { Graph, layout } from '@dagrejs/dagre';
import type { Group } from '../../src/protocol/board';
import type { Named } from '../search';
import { componentsOf, type Linked, neighboursOf } from './reach';

export interface GraphCard extends Named, Linked {
  workflow: string;
  /** Absent for a card that is not saved yet. */
  group?: Group;
  withYou?: boolean;
  inferred: string[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Link {
  id: string;
  after: string;
  points: Point[];
}

export interface Layout {
  width: number;
  height: number;
  /** The centre of each card. */
  places: Map<string, Point>;
  links: Link[];
}

export const CARD = { width: 172, height: 62 };
const GAP = 32;
/** Dagre makes a node for each rank that a link crosses, so links past this total are drawn without it. */
const RANKS_CROSSED = 700;

/** Lays cards out from top to bottom. Each connected component is laid out alone, and they are put in rows. */
export function layOut(cards: Linked[]): Layout {
  const share = (component: Linked[]): number => (RANKS_CROSSED * component.length) / cards.length;
  const components = componentsOf(cards).map((component) => layOutComponent(component, share(component)));
  const area = components.reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0);
  const rowWidth = Math.max(Math.sqrt(area * 1.6), ...components.map(({ width }) => width));
  const whole: Layout = { width: 0, height: 0, places: new Map(), links: [] };
  const loneLast = components.toSorted((a, b) => Number(a.places.size === 1) - Number(b.places.size === 1));
  let [left, top] = [0, 0];
  for (const { width, height, places, links } of loneLast) {
    if (left + width > rowWidth) [left, top] = [0, whole.height + GAP];
    const moved = ({ x, y }: Point): Point => ({ x: x + left, y: y + top });
    for (const [id, place] of places) whole.places.set(id, moved(place));
    whole.links.push(...links.map((link) => ({ ...link, points: link.points.map(moved) })));
    whole.width = Math.max(whole.width, left + width);
    whole.height = Math.max(whole.height, top + height);
    left += width + GAP;
  }
  return whole;
}

function layOutComponent(cards: Linked[], budget: number): Layout {
  const graph = new Graph<
    { nodesep: number; ranksep: number; edgesep: number; width?: number; height?: number },
    typeof CARD & Partial<Point>,
    { points?: Point[] }
  >();
  graph.setGraph({ nodesep: 16, ranksep: 40, edgesep: 12 });
  for (const { id } of cards) graph.setNode(id, { ...CARD });
  const links = linksByImportance(cards);
  for (const { id, after, span, holdsRank } of links) {
    budget -= span;
    if (holdsRank || budget >= 0) graph.setEdge(after, id, {});
  }
  layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  // Where order is free, dagre puts later cards first. The mirror image reads in the order of the plan.
  const mirrored = ({ x = 0, y = 0 }: Partial<Point>): Point => ({ x: width - x, y });
  const placeOf = (id: string): Point => mirrored(graph.node(id));
  const rim = (id: string, side: 1 | -1): Point => ({
    x: placeOf(id).x,
    y: placeOf(id).y + (side * CARD.height) / 2,
  });
  // Dagre bends a link once between each two ranks and once in each rank. Only the latter keep it off cards.
  const passes = (id: string, after: string): Point[] =>
    (graph.edge(after, id)?.points?.slice(1, -1) ?? [])
      .filter((_, index) => index % 2 === 1)
      .map(mirrored)
      .flatMap(({ x, y }) => [-1, 1].map((side) => ({ x, y: y + (side * CARD.height) / 2 })));
  return {
    width,
    height,
    places: new Map(cards.map(({ id }) => [id, placeOf(id)])),
    links: links.map(({ id, after }) => ({
      id,
      after,
      points: [rim(after, 1), ...passes(id, after), rim(id, -1)],
    })),
  };
}

/** Orders links by importance. The link that keeps a card below its prerequisites comes before shorter ones. */
function linksByImportance(
  cards: Linked[],
): { id: string; after: string; span: number; holdsRank: boolean }[] {
  const { before } = neighboursOf(cards);
  const depths = new Map<string, number>();
  const depthOf = (id: string): number => {
    if (!depths.has(id)) depths.set(id, 0).set(id, 1 + Math.max(0, ...before(id).map(depthOf)));
    return depths.get(id) ?? 0;
  };
  return cards
    .flatMap(({ id }) =>
      before(id)
        .map((after) => ({ id, after, span: depthOf(id) - depthOf(after) }))
        .sort((a, b) => a.span - b.span)
        .map((link, index) => ({ ...link, holdsRank: index === 0 })),
    )
    .sort((a, b) => Number(b.holdsRank) - Number(a.holdsRank) || a.span - b.span);
}

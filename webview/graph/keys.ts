import type { Layout } from './layout';

const DIRECTIONS = new Map([
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
]);

/** Finds the nearest card in an arrow key's direction, and prefers one that is in line with the current card. */
export function cardTowards({ places }: Layout, id: string, key: string): string | undefined {
  const [from, way] = [places.get(id), DIRECTIONS.get(key)];
  if (!from || !way) return undefined;
  const candidates = [...places].flatMap(([other, { x, y }]) => {
    const ahead = (x - from.x) * way.x + (y - from.y) * way.y;
    const aside = Math.abs((x - from.x) * way.y + (y - from.y) * way.x);
    // Cards are wide and ranks are close, so a step sideways counts for less than a step up or down.
    return ahead > 1 ? { other, cost: ahead + aside * (way.x ? 8 : 0.4) } : [];
  });
  return candidates.sort((a, b) => a.cost - b.cost)[0]?.other;
}

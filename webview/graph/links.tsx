import type { VNode } from 'preact';
import { CARD, type Layout, type Link, type Point } from './layout';
import type { LinkLook } from './looks';

/** Links are painted in this order, so the later looks cover the earlier ones. */
const LOOKS: LinkLook[] = ['faded', 'plain', 'critical', 'lit', 'refused'];

const curve = (points: Point[]): string =>
  points
    .map(({ x, y }, index) => {
      const from = points[index - 1];
      if (!from) return `M${x},${y}`;
      // Only a refused link runs upwards. It goes round the side of the cards.
      if (y < from.y) return `v12H${Math.max(x, from.x) + CARD.width / 4}V${y - 14}H${x}V${y}`;
      const bend = (y - from.y) / 2;
      return `C${from.x},${from.y + bend} ${x},${y - bend} ${x},${y}`;
    })
    .join('');

interface Props {
  layout: Layout;
  loop: string[];
  lookOf: (link: Link) => LinkLook;
  isInferred: (link: Link) => boolean;
}

export function Links({ layout, loop, lookOf, isInferred }: Props): VNode {
  const links = [...layout.links, ...refusedLinks(layout, loop)];
  return (
    <svg class="edges" width={layout.width} height={layout.height} aria-hidden="true">
      {LOOKS.map((look) => (
        <g key={look} class={look}>
          <marker
            id={`arrow-${look}`}
            markerUnits="userSpaceOnUse"
            markerWidth="10"
            markerHeight="7"
            refX="5"
            refY="6"
          >
            <path d="M1,0 L9,0 L5,7 z" />
          </marker>
          {links
            .filter((link) => lookOf(link) === look)
            .map((link) => (
              <path
                key={`${link.after} ${link.id}`}
                class={`edge ${isInferred(link) ? 'inferred' : ''}`}
                d={curve(link.points)}
                marker-end={`url(#arrow-${look})`}
              />
            ))}
        </g>
      ))}
    </svg>
  );
}

/** Returns the link that was refused. The other links of the cycle are already in the graph. */
function refusedLinks({ places, links }: Layout, loop: string[]): Link[] {
  return loop.flatMap((id, index) => {
    const after = loop[index + 1] ?? '';
    const [from, to] = [places.get(after), places.get(id)];
    if (!from || !to || links.some((link) => link.id === id && link.after === after)) return [];
    const aside = CARD.width / 3;
    const points = [
      { x: from.x + aside, y: from.y + CARD.height / 2 },
      { x: to.x + aside, y: to.y - CARD.height / 2 },
    ];
    return { id, after, points };
  });
}

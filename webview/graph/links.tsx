import type { VNode } from 'preact';
import { CARD, type Layout, type Link, type Point } from './layout';

export type LinkLook = 'plain' | 'critical' | 'lit' | 'refused';
const LOOKS: LinkLook[] = ['plain', 'critical', 'lit', 'refused'];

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
  links: Link[];
  lookOf: (link: Link) => LinkLook;
  isInferred: (link: Link) => boolean;
}

export function Links({ layout, links, lookOf, isInferred }: Props): VNode {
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

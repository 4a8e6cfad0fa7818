import type { Link } from './layout';
import { type Linked, neighboursOf, reach } from './reach';

export type LinkLook = 'faded' | 'plain' | 'critical' | 'lit' | 'refused';
export type CardLooks = Record<'selected' | 'critical' | 'faded' | 'lit' | 'found' | 'refused', boolean>;

interface Emphasis {
  selected?: string;
  isLinking: boolean;
  criticalPath: string[];
  found?: string[];
  /** A refused cycle: each card waits for the next. */
  loop: string[];
}

/** Decides how each card and link is highlighted. Selecting a card highlights its prerequisites and dependents. */
export function looksOf(
  cards: Linked[],
  { selected, isLinking, criticalPath, found, loop }: Emphasis,
): { ofCard: (id: string) => CardLooks; ofLink: (link: Link) => LinkLook } {
  const { before, dependentsOf } = neighboursOf(cards);
  const sides = selected ? [reach(selected, before), reach(selected, dependentsOf)] : [];
  const isLit = (...ids: string[]): boolean => sides.some((side) => ids.every((id) => side.has(id)));
  const critical = new Map(criticalPath.map((id, index) => [id, criticalPath[index - 1]]));
  const looped = new Map(loop.slice(0, -1).map((id, index) => [id, loop[index + 1]]));
  const matching = new Set(found);
  const fadesOthers = !!selected && !isLinking;
  return {
    ofCard: (id) => ({
      selected: id === selected,
      critical: critical.has(id),
      faded: found ? !matching.has(id) : fadesOthers && !isLit(id) && !looped.has(id),
      lit: isLit(id),
      found: matching.has(id),
      refused: looped.has(id),
    }),
    ofLink({ id, after }) {
      if (looped.get(id) === after) return 'refused';
      if (isLit(id, after)) return 'lit';
      if (found || fadesOthers) return 'faded';
      return critical.get(id) === after ? 'critical' : 'plain';
    },
  };
}

import { useMemo, useRef } from 'preact/hooks';
import { type GraphCard, type Layout, layOut } from './layout';
import { windowOf } from './reach';

/** A larger graph is unreadable, and dagre's layout time grows faster than the number of cards. */
const MOST_DRAWN = 200;

export const unfinishedFirst = (cards: GraphCard[]): GraphCard[] =>
  cards.toSorted((a, b) => Number(a.group === 'done') - Number(b.group === 'done'));

/** The cards to draw and their places. Places change only with the links, or to bring `wanted` into view. */
export function useDrawn(cards: GraphCard[], wanted?: string): { drawn: GraphCard[]; layout: Layout } {
  const shape = useMemo(() => cards.map(({ id, after }) => `${id}<${after.join()}`).join(' '), [cards]);
  const last = useRef<{ centre?: string; layout?: Layout }>({}).current;
  const exists = (id?: string): boolean => cards.some((card) => card.id === id);
  if (cards.length <= MOST_DRAWN) last.centre = undefined;
  else if (wanted && !last.layout?.places.has(wanted) && exists(wanted)) last.centre = wanted;
  else if (!exists(last.centre)) last.centre = unfinishedFirst(cards)[0]?.id;

  const layout = useMemo(() => {
    const shown = windowOf(unfinishedFirst(cards), last.centre, MOST_DRAWN);
    return layOut(cards.filter(({ id }) => shown.has(id)));
  }, [shape, last.centre]);
  last.layout = layout;
  return { layout, drawn: cards.filter(({ id }) => layout.places.has(id)) };
}

import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Layout } from './layout';

export const MARGIN = 20;
const SCALES = { least: 0.15, readable: 0.8, most: 2 };

interface Viewport {
  ref: RefObject<HTMLDivElement | null>;
  scale: number;
  zoom: (factor: number) => void;
  fit: () => void;
  /** Scrolls the graph alone, and only if the element is out of view. */
  reveal: (element?: HTMLElement | null) => void;
  onPointerDown: (event: PointerEvent) => void;
  onWheel: (event: WheelEvent) => void;
}

/** Pan and zoom on a plain scrolling box, so that scroll bars, touch and focus work as they do anywhere. */
export function useViewport({ width, height }: Layout): Viewport {
  const ref = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState<number>();
  const [room, setRoom] = useState({ x: 0, y: 0 });
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return undefined;
    const measure = (): void =>
      setRoom({ x: box.offsetWidth - 3 * MARGIN, y: box.offsetHeight - 3 * MARGIN });
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);

  const fitting = Math.min(1, room.x / width, room.y / height);
  const scale = chosen ?? Math.max(SCALES.readable, fitting || 0);
  const set = (next: number): void => choose(Math.min(SCALES.most, Math.max(SCALES.least, next)));

  // Zooming keeps the middle of the view in place.
  const middle = useRef<{ x: number; y: number }>(undefined);
  const zoom = (factor: number): void => {
    const box = ref.current;
    if (box)
      middle.current = {
        x: (box.scrollLeft + box.clientWidth / 2) / box.scrollWidth,
        y: (box.scrollTop + box.clientHeight / 2) / box.scrollHeight,
      };
    set(scale * factor);
  };
  useLayoutEffect(() => {
    const [box, at] = [ref.current, middle.current];
    if (box && at)
      box.scrollTo(
        at.x * box.scrollWidth - box.clientWidth / 2,
        at.y * box.scrollHeight - box.clientHeight / 2,
      );
  }, [chosen]);

  return {
    ref,
    scale,
    zoom,
    fit: () => set(fitting),
    reveal(element) {
      const [inner, outer] = [element?.getBoundingClientRect(), ref.current?.getBoundingClientRect()];
      if (!inner || !outer) return;
      const hidden =
        inner.left < outer.left ||
        inner.right > outer.right ||
        inner.top < outer.top ||
        inner.bottom > outer.bottom;
      if (hidden)
        ref.current?.scrollBy(
          inner.x - outer.x - (outer.width - inner.width) / 2,
          inner.y - outer.y - (outer.height - inner.height) / 2,
        );
    },
    onWheel(event) {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoom(Math.exp(-event.deltaY / 400));
    },
    onPointerDown({ target, pointerId, button }) {
      const box = ref.current;
      if (!box || button !== 0 || target === box || (target as Element).closest('button')) return;
      box.setPointerCapture(pointerId);
      box.onpointermove = ({ movementX, movementY }) => box.scrollBy(-movementX, -movementY);
      box.onlostpointercapture = () => (box.onpointermove = null);
    },
  };
}

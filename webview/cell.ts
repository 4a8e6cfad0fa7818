import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that redraws only the components that read it with `useCell`. */
export class Cell<T> {
  private readonly listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  listen(listener: (value: T) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}

export function useCell<T>(cell: Cell<T>): T {
  const [, redraw] = useState(() => cell.value);
  useLayoutEffect(() => cell.listen((value) => redraw(() => value)), [cell]);
  return cell.value;
}

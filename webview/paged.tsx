import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

interface Props<T> {
  items: T[];
  class: string;
  first?: number;
  /** An index that must be drawn, however far down it is. */
  reach?: number;
  children: (item: T, index: number) => VNode;
}

/** A list that draws a page at a time, so that thousands of items cost no more than a few. */
export function Paged<T>({ items, class: name, first = 40, reach = 0, children }: Props<T>): VNode {
  const [asked, setAsked] = useState(first);
  const shown = Math.max(asked, reach + 1);
  return (
    <>
      <ul class={name}>{items.slice(0, shown).map(children)}</ul>
      {items.length > shown && (
        <button class="link more" onClick={() => setAsked(shown * 2)}>
          {t('Show More ({0} left)', items.length - shown)}
        </button>
      )}
    </>
  );
}

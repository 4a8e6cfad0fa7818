import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Preview, PreviewCard } from '../../src/protocol/preview';
import { selectedKey } from '../state';

type Draft = Preview['draft'];

export const linesOf = (draft: Draft): string[] => draft.text.split(/\r\n?|\n/);

interface Passage {
  first: number;
  text: string;
  /** The index of the card that was made from these lines. */
  owner?: number;
}

/** Cuts the plan's text into one passage for each card. A line that cards share goes to the shortest card. */
function passagesOf(draft: Draft): Passage[] {
  const lines = linesOf(draft);
  const owners = new Array<number | undefined>(lines.length);
  const spans = draft.cards.flatMap(({ lines, passages = [] }, owner) =>
    [lines, ...passages].map(([first, last]) => ({ first, last, owner })),
  );
  spans.sort((a, b) => b.last - b.first - (a.last - a.first));
  for (const { first, last, owner } of spans) owners.fill(owner, first - 1, last);
  for (const [first, last] of draft.leftovers) owners.fill(undefined, first - 1, last);
  const starts = lines.flatMap((_, index) =>
    index === 0 || owners[index] !== owners[index - 1] ? index : [],
  );
  return starts
    .map((start, index) => ({
      first: start + 1,
      text: lines
        .slice(start, starts[index + 1])
        .join('\n')
        .replace(/^\s*\n/, '')
        .trimEnd(),
      owner: owners[start],
    }))
    .filter(({ text }) => text !== '');
}

export function Source({ draft, selected }: { draft: Draft; selected?: PreviewCard }): VNode {
  const passages = useMemo(() => passagesOf(draft), [draft]);
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const lit = scroller.current?.querySelector<HTMLElement>('.selected');
    if (lit) scroller.current?.scrollTo({ top: lit.offsetTop - 60 });
  }, [selected?.key]);
  return (
    <section class="source">
      <h2 id="source-heading">{t('Source')}</h2>
      <div class="scrolls" ref={scroller} tabIndex={0} role="region" aria-labelledby="source-heading">
        {passages.map(({ first, text, owner }) => {
          const card = draft.cards[owner ?? -1];
          return (
            <div
              key={first}
              class={`passage ${card ? 'used' : ''} ${card && card === selected ? 'selected' : ''}`}
              onClick={() => card && (selectedKey.value = card.key)}
            >
              <span class="id">{owner !== undefined && owner + 1}</span>
              <div>
                {text.split(/\n\s*\n/).map((paragraph) => (
                  <p class={/^#+ .*$/.test(paragraph) ? 'prose heading' : 'prose'}>{paragraph}</p>
                ))}
              </div>
            </div>
          );
        })}
      </div>
    </section>
  );
}

import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Button } from '../controls';
import { refusal } from '../state';
import { cardTowards } from './keys';
import type { GraphCard } from './layout';
import { Legend } from './legend';
import { Links } from './links';
import { looksOf } from './looks';
import { GraphNode, Unlink } from './node';
import { unfinishedFirst, useDrawn } from './use-drawn';
import { MARGIN, useViewport } from './viewport';

interface Props {
  cards: GraphCard[];
  selected?: string;
  criticalPath?: string[];
  /** The cards that a search found. The first is brought into view. */
  found?: string[];
  onSelect: (id: string | undefined) => void;
  onLink: (id: string, after: string, linked: boolean) => void;
  /** More controls for the toolbar. */
  children?: ComponentChildren;
}

export function Graph({
  cards,
  selected,
  criticalPath = [],
  found,
  onSelect,
  onLink,
  children,
}: Props): VNode {
  const wanted = found?.[0] ?? selected;
  const { drawn, layout } = useDrawn(cards, wanted);
  const view = useViewport(layout);
  const [linking, setLinking] = useState<string>();
  const [focused, setFocused] = useState<string>();
  const loop = refusal.value?.loop ?? [];

  const byId = new Map(drawn.map((card) => [card.id, card]));
  const chosen = byId.get(selected ?? '');
  const isLinking = !!chosen && linking === chosen.id;
  const labelOf = (id: string): string => byId.get(id)?.label ?? id;
  const nodeOf = (id?: string): HTMLElement | null | undefined =>
    view.ref.current?.querySelector<HTMLElement>(`[data-id="${CSS.escape(id ?? '')}"]`);
  const startLinking = (id?: string): void => {
    onSelect(id);
    setLinking(id);
    nodeOf(id)?.focus();
  };

  const looks = looksOf(drawn, { selected: chosen?.id, isLinking, criticalPath, found, loop });
  const start = unfinishedFirst(drawn)[0]?.id;
  useEffect(() => view.reveal(nodeOf(start)), []);
  useEffect(() => view.reveal(nodeOf(wanted)), [wanted, layout]);
  const tabStop = [focused, wanted].find((id) => byId.has(id ?? '')) ?? start;

  const press = (id: string): void => {
    setLinking(undefined);
    if (!isLinking) onSelect(id === selected ? undefined : id);
    else if (id !== chosen.id) onLink(chosen.id, id, true);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { id } = (event.target as HTMLElement).dataset;
    if (!id || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.startsWith('Arrow')) nodeOf(cardTowards(layout, id, event.key))?.focus();
    else if (event.key === '+' || event.key === '-') view.zoom(event.key === '+' ? 1.25 : 0.8);
    else if (event.key === 'Escape' && isLinking) setLinking(undefined);
    else if (event.key === 'Escape') onSelect(undefined);
    else if (event.key.toLowerCase() === 'p') startLinking(id);
    else return;
    event.preventDefault();
  };

  return (
    <div class="graph">
      <div class="toolbar">
        {children}
        <span class="buttons">
          <Button
            look="icon"
            icon="link"
            label={t('Add a prerequisite to the selected card (P)')}
            disabled={!chosen}
            onClick={() => startLinking(selected)}
          />
          <Button look="icon" icon="zoom-out" label={t('Zoom Out')} onClick={() => view.zoom(0.8)} />
          <Button look="icon" icon="zoom-in" label={t('Zoom In')} onClick={() => view.zoom(1.25)} />
          <Button look="icon" icon="screen-full" label={t('Fit to View')} onClick={view.fit} />
        </span>
      </div>
      <div
        class={`viewport ${isLinking ? 'linking' : ''}`}
        role="group"
        aria-label={t('Task graph. Arrow keys move, Enter selects, and P adds a prerequisite.')}
        ref={view.ref}
        onPointerDown={view.onPointerDown}
        onWheel={view.onWheel}
        onKeyDown={onKeyDown}
        onFocusIn={(event) => setFocused((event.target as HTMLElement).dataset.id ?? focused)}
      >
        <div class="ground" style={{ padding: `${MARGIN}px` }}>
          <div
            class="canvas"
            style={{ zoom: view.scale, width: `${layout.width}px`, height: `${layout.height}px` }}
          >
            <Links
              layout={layout}
              loop={loop}
              lookOf={looks.ofLink}
              isInferred={({ id, after }) => !!byId.get(id)?.inferred.includes(after)}
            />
            {drawn.map((card) => (
              <GraphNode
                key={card.id}
                card={card}
                place={layout.places.get(card.id) ?? { x: 0, y: 0 }}
                looks={looks.ofCard(card.id)}
                tabStop={card.id === tabStop}
                waitsFor={card.after.map(labelOf)}
                onClick={() => press(card.id)}
              />
            ))}
            {chosen?.after.map((after) => (
              <Unlink
                key={after}
                place={layout.places.get(after)}
                label={labelOf(after)}
                onClick={() => {
                  nodeOf(chosen.id)?.focus();
                  onLink(chosen.id, after, false);
                }}
              />
            ))}
          </div>
        </div>
      </div>
      <Legend
        linking={isLinking ? labelOf(chosen.id) : undefined}
        critical={criticalPath.length > 0}
        drawn={drawn.length}
        all={cards.length}
      />
    </div>
  );
}

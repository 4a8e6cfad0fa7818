import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useCell } from '../cell';
import { Button, Icon } from '../controls';
import { refusal } from '../state';
import { cardTowards } from './keys';
import { CARD, type GraphCard, type Layout, type Link } from './layout';
import { type LinkLook, Links } from './links';
import { GraphNode } from './node';
import { neighboursOf, reach } from './reach';
import { useDrawn } from './use-drawn';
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
  const loop = useCell(refusal)?.loop ?? [];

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
  useEffect(() => view.reveal(nodeOf(wanted)), [wanted, layout]);

  const { before, behind } = neighboursOf(drawn);
  const lit = chosen ? [reach(chosen.id, before), reach(chosen.id, behind)] : [];
  const critical = new Map(criticalPath.map((id, index) => [id, criticalPath[index - 1]]));
  const looped = new Map(loop.slice(0, -1).map((id, index) => [id, loop[index + 1]]));
  const lookOf = ({ id, after }: Link): LinkLook => {
    if (looped.get(id) === after) return 'refused';
    if (lit.some((side) => side.has(id) && side.has(after))) return 'lit';
    return critical.get(id) === after ? 'critical' : 'plain';
  };
  const matching = found && new Set(found);
  const isFaded = (id: string): boolean =>
    matching
      ? !matching.has(id)
      : !!chosen && !isLinking && !looped.has(id) && !lit.some((side) => side.has(id));
  const tabStop = [focused, wanted].find((id) => byId.has(id ?? '')) ?? drawn[0]?.id;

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
              links={[...layout.links, ...refusedLinks(layout, looped)]}
              lookOf={lookOf}
              isInferred={({ id, after }) => !!byId.get(id)?.inferred.includes(after)}
            />
            {drawn.map((card) => (
              <GraphNode
                key={card.id}
                card={card}
                place={layout.places.get(card.id) ?? { x: 0, y: 0 }}
                looks={{
                  selected: card === chosen,
                  critical: critical.has(card.id),
                  faded: isFaded(card.id),
                  lit: lit.some((side) => side.has(card.id)),
                  found: matching?.has(card.id),
                  refused: looped.has(card.id),
                }}
                tabStop={card.id === tabStop}
                waitsFor={card.after.map(labelOf)}
                onClick={() => press(card.id)}
              />
            ))}
            {layout.links
              .filter(({ id }) => id === selected)
              .map(({ id, after, points: [from, to] }) => (
                <button
                  key={after}
                  class="unlink"
                  style={from && to && { left: `${(from.x + to.x) / 2}px`, top: `${(from.y + to.y) / 2}px` }}
                  title={t('Remove prerequisite {0}', labelOf(after))}
                  onClick={() => {
                    nodeOf(id)?.focus();
                    onLink(id, after, false);
                  }}
                >
                  <Icon name="close" />
                </button>
              ))}
          </div>
        </div>
      </div>
      <div class="legend" role="status">
        {isLinking ? (
          <strong>
            {t('Choose the card that {0} should wait for. Escape cancels.', labelOf(chosen.id))}
          </strong>
        ) : (
          <>
            <span class="key">{t('Stated')}</span>
            <span class="key inferred">{t('Inferred')}</span>
            {criticalPath.length > 0 && <span class="key critical">{t('Critical path')}</span>}
            {drawn.length < cards.length && (
              <strong>
                {t(
                  'Showing {0} of {1} cards. Find or select another to see those around it.',
                  drawn.length,
                  cards.length,
                )}
              </strong>
            )}
          </>
        )}
      </div>
    </div>
  );
}

/** The part of a refused cycle that the graph does not have: the link that was asked for. */
function refusedLinks({ places, links }: Layout, looped: Map<string, string | undefined>): Link[] {
  return [...looped].flatMap(([id, after = '']) => {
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

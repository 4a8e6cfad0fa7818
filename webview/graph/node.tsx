import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { Icon } from '../controls';
import { workflowIcon } from '../../src/protocol/icons';
import { GroupIcon } from '../marks';
import { board, workflowName } from '../state';
import { CARD, type GraphCard, type Point } from './layout';
import type { CardLooks } from './looks';

interface Props {
  card: GraphCard;
  place: Point;
  looks: CardLooks;
  tabStop: boolean;
  waitsFor: string[];
  onClick: () => void;
}

export function GraphNode({ card, place, looks, tabStop, waitsFor, onClick }: Props): VNode {
  const { id, label = id, title, group, workflow } = card;
  const state = group ? board.value?.groupNames[group] : workflowName(workflow);
  const description = [
    waitsFor.length > 0 && t('after {0}', waitsFor.join(', ')),
    looks.critical && t('Critical path'),
  ];
  return (
    <button
      class={['node', group, ...Object.entries(looks).flatMap(([look, on]) => (on ? look : []))].join(' ')}
      style={{
        left: `${place.x - CARD.width / 2}px`,
        top: `${place.y - CARD.height / 2}px`,
        width: `${CARD.width}px`,
        height: `${CARD.height}px`,
      }}
      data-id={id}
      title={[title, ...description].filter(Boolean).join('\n')}
      aria-pressed={looks.selected}
      tabIndex={tabStop ? 0 : -1}
      onClick={onClick}
    >
      <span class="node-head">
        {group ? <GroupIcon group={group} withYou={card.withYou} /> : <Icon name={workflowIcon(workflow)} />}
        <span class="id">{label}</span>
        <span class="quiet clipped">{state}</span>
      </span>
      <span class="node-title">{title}</span>
    </button>
  );
}

/** The button is placed where the link leaves the prerequisite, because links cross further down. */
export function Unlink({
  place,
  label,
  onClick,
}: {
  place?: Point;
  label: string;
  onClick: () => void;
}): VNode | null {
  if (!place) return null;
  return (
    <button
      class="unlink"
      style={{ left: `${place.x}px`, top: `${place.y + CARD.height / 2 + 4}px` }}
      title={t('Remove prerequisite {0}', label)}
      onClick={onClick}
    >
      <Icon name="close" />
    </button>
  );
}

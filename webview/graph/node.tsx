import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { Icon } from '../controls';
import { GroupIcon, workflowIcon } from '../marks';
import { board } from '../state';
import { CARD, type GraphCard, type Point } from './layout';

interface Props {
  card: GraphCard;
  place: Point;
  /** The names of the styles that apply to it. */
  looks: Record<string, boolean | undefined>;
  tabStop: boolean;
  waitsFor: string[];
  onClick: () => void;
}

export function GraphNode({ card, place, looks, tabStop, waitsFor, onClick }: Props): VNode {
  const { id, label = id, title, group, workflow } = card;
  const state = group ? board.value?.groupNames[group] : workflow;
  const description = [
    waitsFor.length > 0 && t('after {0}', waitsFor.join(', ')),
    looks.critical && t('Critical path'),
  ];
  return (
    <button
      class={['node', group, ...Object.keys(looks).filter((look) => looks[look])].join(' ')}
      style={{
        left: `${place.x - CARD.width / 2}px`,
        top: `${place.y - CARD.height / 2}px`,
        width: `${CARD.width}px`,
        height: `${CARD.height}px`,
      }}
      data-id={id}
      title={[title, ...description].filter(Boolean).join('\n')}
      aria-pressed={!!looks.selected}
      tabIndex={tabStop ? 0 : -1}
      onClick={onClick}
    >
      <span class="node-head">
        {group ? <GroupIcon group={group} /> : <Icon name={workflowIcon(workflow)} />}
        <span class="id">{label}</span>
        <span class="quiet clipped">{state}</span>
      </span>
      <span class="node-title">{title}</span>
    </button>
  );
}

import type { VNode } from 'preact';
import type { Group } from '../src/protocol/board';
import { workflowIcon } from '../src/protocol/icons';
import { Icon } from './controls';
import { workflowName } from './state';

const GROUP_ICONS: Record<Group, string> = {
  running: 'sync codicon-modifier-spin',
  ready: 'circle-large-outline',
  blocked: 'lock',
  paused: 'debug-pause',
  missing: 'debug-disconnect',
  attention: 'warning',
  done: 'pass',
  archived: 'archive',
};

/** A card that the person has taken over shows no spinner, because no agent is working on it. */
export const GroupIcon = ({ group, withYou }: { group: Group; withYou?: boolean }): VNode => (
  <Icon name={withYou ? 'person' : GROUP_ICONS[group]} class={`state ${group}`} />
);

export const WorkflowMark = ({ name }: { name: string }): VNode => (
  <span class="mark">
    <Icon name={workflowIcon(name)} />
    {workflowName(name)}
  </span>
);

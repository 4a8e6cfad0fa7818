import { t } from '@vscode/l10n';
import type { Situation } from '../../app/actions/action';
import { buttonLabel, nextStep, offeredFor } from '../../app/actions/table';
import { isIssueCard } from '../../app/import/github/address';
import { wordWaiting, wordPause } from '../../app/wording/board';
import { wordHeldByLimit } from '../../app/wording/limit';
import { wordAgent, wordEnding, wordRunState, wordStep } from '../../app/wording/run';
import { wordWorkflow } from '../../app/wording/workflow';
import { isUnread } from '../../core/attention/notices';
import { liveRun, workflowOf } from '../../core/board/card';
import type { Group, Standing } from '../../core/board/groups';
import type { HeldBack } from '../../core/run/batch';
import { isWithPerson, startsAgents } from '../../core/run/run';
import { workflowIcon } from '../../protocol/icons';
import { oneLine } from '../text';
import type { Icon, Row } from './row';

/** What a card's row shows that the card alone does not tell. */
export interface Surroundings {
  root: string;
  git: boolean;
  heldBack: ReadonlyMap<string, HeldBack>;
  /** For a card that research was asked from: the card that holds the unread answer. */
  answers: ReadonlyMap<string, string>;
}

const ICONS: Record<Group, Icon> = {
  attention: ['warning', 'list.warningForeground'],
  running: ['sync~spin', 'charts.blue'],
  ready: ['circle-large-outline', 'charts.green'],
  blocked: ['lock', 'descriptionForeground'],
  paused: ['debug-pause', 'descriptionForeground'],
  missing: ['debug-disconnect', 'list.errorForeground'],
  done: ['pass', 'descriptionForeground'],
  archived: ['archive', 'descriptionForeground'],
};
const UNREAD: Icon = ['mail', 'charts.blue'];
const NEXT_STEP: Icon = ['arrow-right', 'textLink.foreground'];
const WITH_YOU: Icon = ['person', 'charts.blue'];
const AGENT_ADDED: Icon = ['hubot', 'list.warningForeground'];

/** The editor cuts a row from its end, so a card's state has a line of its own, where no title can hide it. */
export function cardRow(standing: Standing, { root, git, heldBack, answers }: Surroundings): Row {
  const { card, group } = standing;
  const unread = isUnread(card) ? card.id : answers.get(card.id);
  const state = stateOf(standing, heldBack.get(card.id));
  // A row that gains its second line would stay folded, unless the editor takes it for a new row.
  const key = `${root} ${group} ${card.id} ${state ? 2 : 1}`;
  const traits = traitsOf({ ...standing, git });
  const click = unread ? { command: 'junro.openReport', id: unread } : { command: 'junro.openCard' };
  const under = { root, id: card.id };
  const children: Row[] = [];
  if (state) {
    const command = traits.includes('inline:showTerminal') ? 'junro.showTerminal' : 'junro.openCard';
    children.push({
      ...under,
      key: `${key} state`,
      label: '',
      description: oneLine(state),
      click: { command },
    });
  }
  if (group === 'attention') {
    const next = nextStep(card);
    const step = {
      label: buttonLabel(next, card),
      icon: NEXT_STEP,
      click: { command: `junro.${next.name}` },
    };
    children.push({ ...under, ...step, key: `${key} action` });
  }
  return {
    key,
    root,
    id: card.id,
    group,
    label: `${card.id}  ${oneLine(card.title)}`,
    description: unread ? t('unread') : oneLine(wordWorkflow(workflowOf(card))),
    icon: unread ? UNREAD : iconOf(standing),
    traits,
    click,
    children: children.length > 0 ? children : undefined,
  };
}

function iconOf({ card, group }: Standing): Icon {
  if (isWithPerson(liveRun(card))) return WITH_YOU;
  if (card.unapproved && group === 'ready') return AGENT_ADDED;
  // A long title hides the workflow's name. The heading above the row already gives its group.
  return card.status === 'open' && group !== 'missing'
    ? [workflowIcon(workflowOf(card)), ICONS[group][1]]
    : ICONS[group];
}

function stateOf({ card, group, waitingFor }: Standing, held?: HeldBack): string | undefined {
  const run = card.runs.at(-1);
  if (group === 'done' || group === 'archived') return undefined;
  if (group === 'running')
    return run && [wordStep(run), startsAgents(run) && wordAgent(run)].filter(Boolean).join(' · ');
  if (group === 'attention' && run?.outcome)
    return [wordRunState(run), card.proposal?.reason || wordEnding(run)].filter(Boolean).join(' · ');
  if (group === 'paused' && wordPause(card)) return wordPause(card);
  if (waitingFor.length > 0) return wordWaiting(waitingFor);
  if (card.proposal) return t('an agent proposes a change');
  if (card.unapproved)
    return card.pull || isIssueCard(card) ? t('waits for approval') : t('added by an agent');
  if (card.obstacle) return card.obstacle;
  if (held?.why === 'limit') return wordHeldByLimit(held.limit);
  return held?.why === 'one-folder' ? t('held back: takes turns with {0}', held.other) : undefined;
}

/** The menus in package.json show an action where its name is among these. */
function traitsOf(situation: Situation): string[] {
  const { buttons, others } = offeredFor(situation);
  const inline = [...buttons, ...others.filter((each) => each.shortcut?.(situation))];
  return [
    ...[...buttons, ...others].map(({ name }) => `can:${name}`),
    ...inline.map(({ name }) => `inline:${name}`),
  ];
}

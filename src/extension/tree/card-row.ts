import { t } from '@vscode/l10n';
import { wordWaiting } from '../../app/wording/board';
import { wordEnding, wordNextAction, wordOutcome, wordStep } from '../../app/wording/run';
import { nextAction, type NextAction } from '../../core/attention/next-action';
import type { Group, Standing } from '../../core/board/groups';
import type { HeldBack } from '../../core/run/batch';
import { isUnread } from '../tally';
import { oneLine } from '../text';
import type { Icon, Row } from './row';

/** What a card's row shows that the card alone does not tell. */
export interface Surroundings {
  root: string;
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
const AGENT_ADDED: Icon = ['hubot', 'list.warningForeground'];

const ACTIONS: Record<NextAction, string> = {
  review: 'junro.reviewChanges',
  'apply-proposal': 'junro.applyProposal',
  'rerun-as-research': 'junro.rerunAsResearch',
  'allow-command': 'junro.allowCommand',
  'open-report': 'junro.openReport',
  retry: 'junro.retry',
  'take-over': 'junro.takeOver',
};

export function cardRow(standing: Standing, { root, heldBack, answers }: Surroundings): Row {
  const { card, group } = standing;
  const unread = isUnread(card) ? card.id : answers.get(card.id);
  const state = [unread && t('unread'), stateOf(standing, heldBack.get(card.id))].filter(Boolean).join(' · ');
  const label = `${card.id}  ${oneLine(card.title)}`;
  const row: Row = {
    key: `${root} ${group} ${card.id}`,
    root,
    id: card.id,
    group,
    label: state ? makeRoom(label, state) : label,
    description: state || card.workflow,
    icon: unread ? UNREAD : card.unapproved && group === 'ready' ? AGENT_ADDED : ICONS[group],
    traits: traitsOf(standing),
    click: unread ? { command: 'junro.openReport', id: unread } : { command: 'junro.openCard' },
  };
  return group === 'attention' ? { ...row, children: [actionRow(row, standing)] } : row;
}

function stateOf({ card, group, waitingFor }: Standing, held?: HeldBack): string | undefined {
  const run = card.runs.at(-1);
  if (group === 'running') return run && oneLine(wordStep(run));
  if (group === 'attention') return run?.outcome && wordOutcome(run.outcome);
  if (group === 'done' || group === 'archived') return undefined;
  if (waitingFor.length > 0) return wordWaiting(waitingFor);
  if (card.proposal) return t('change proposed');
  if (card.unapproved) return t('added by an agent');
  if (held?.why === 'same-file') return t('same file as {0}', held.other);
  return held && t('takes turns with {0}', held.other);
}

/** The one best thing to do, and why. */
function actionRow({ key, root, traits }: Row, { card }: Standing): Row {
  const action = nextAction(card);
  const run = card.runs.at(-1);
  return {
    key: `${key} action`,
    root,
    id: card.id,
    label: wordNextAction(action),
    description: oneLine(card.proposal?.reason ?? (run ? wordEnding(run) : '')),
    icon: ['arrow-right', 'textLink.foreground'],
    traits: traits?.filter((trait) => !trait.startsWith('next:')),
    click: { command: ACTIONS[action] },
  };
}

function traitsOf({ card, group }: Standing): string[] {
  const run = card.runs.at(-1);
  return [
    'card',
    group,
    group === 'attention' && `next:${nextAction(card)}`,
    group === 'running' && run?.mode,
    isUnread(card) && 'unread',
    card.unapproved && 'unapproved',
    card.proposal && 'proposal',
    run && 'ran',
    card.status === 'attention' && run?.edits && 'work',
    card.status === 'attention' && run?.denied?.length && 'denied',
    card.status !== 'open' && run?.outcome === 'landed' && run.commit && 'landed',
    card.runs.some(({ outcome, summary }) => outcome && summary) && 'answered',
  ].filter((trait) => typeof trait === 'string');
}

/** About what a sidebar of the usual width shows. A wide character takes two. */
const COLUMNS = 42;
const LEAST_COLUMNS = 24;
const columnsOf = (text: string): number => text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);

/** The editor cuts a row from its end, so a long title would push the card's state out of sight. */
function makeRoom(label: string, state: string): string {
  const room = Math.max(COLUMNS - columnsOf(state), LEAST_COLUMNS);
  if (columnsOf(label) <= room) return label;
  let kept = '';
  for (const char of label) {
    if (columnsOf(kept + char) >= room) break;
    kept += char;
  }
  return `${kept.trimEnd()}…`;
}

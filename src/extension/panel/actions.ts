import { t } from '@vscode/l10n';
import { wordNextAction } from '../../app/wording/run';
import { nextAction, type NextAction } from '../../core/attention/next-action';
import type { Card } from '../../core/board/card';
import type { Standing } from '../../core/board/groups';
import { hasRunner } from '../../core/run/run';
import type { Action, PanelCommand } from '../../protocol/commands';

type Offer = Action | false | undefined;

const offer = (command: PanelCommand, label: string): Action => ({ command, label });

/** Each command once, in its first place. */
const listed = (...offers: Offer[]): Action[] => [
  ...new Map(offers.flatMap((action) => (action ? [[action.command, action] as const] : []))).values(),
];

const COMMANDS: Record<NextAction, PanelCommand> = {
  review: 'reviewChanges',
  'apply-proposal': 'applyProposal',
  'rerun-as-research': 'rerunAsResearch',
  'allow-command': 'allowCommand',
  'open-report': 'openReport',
  retry: 'retry',
  'take-over': 'takeOver',
};

const next = (action: NextAction): Action => offer(COMMANDS[action], wordNextAction(action));

/** What moves a card on, the best first. */
export function actionsOf({ card, group }: Standing): Action[] {
  const run = card.runs.at(-1);
  const proposal = card.proposal && next('apply-proposal');
  const approve = card.unapproved && offer('approve', t('Approve'));
  switch (group) {
    case 'running':
      return listed(
        run && hasRunner(run) && offer('showTerminal', t('Show Terminal')),
        run?.mode === 'supervised' && next('take-over'),
        run?.mode === 'interactive' && offer('checkAndLand', t('Check and Land')),
        offer('stop', t('Stop')),
      );
    case 'attention':
      return run?.outcome === 'review'
        ? listed(next(nextAction(card)), next('review'), offer('accept', t('Accept')), requestChanges())
        : listed(next(nextAction(card)), next('retry'));
    case 'ready':
      return listed(offer('sendCard', t('Send to Agent')), proposal, approve);
    case 'paused':
      return listed(offer('resume', t('Resume')), proposal);
    case 'blocked':
    case 'missing':
      return listed(proposal, approve);
    case 'done':
    case 'archived':
      return listed(run?.outcome === 'reported' && next('open-report'));
  }
}

const requestChanges = (): Action => offer('requestChanges', t('Request Changes'));

const hasLanded = (card: Card): boolean => card.runs.at(-1)?.outcome === 'landed';

export function moreActionsOf(standing: Standing): Action[] {
  const { card, group } = standing;
  const finished = group === 'done' || group === 'archived';
  const idle = !finished && group !== 'running';
  const stalled = group === 'attention';
  const edits = card.runs.at(-1)?.edits;
  const shown = new Set(actionsOf(standing).map(({ command }) => command));
  return listed(
    ...(stalled
      ? [edits && next('review'), requestChanges(), next('rerun-as-research'), next('take-over')]
      : []),
    stalled && edits && offer('discard', t('Discard Work')),
    finished && hasLanded(card) && next('review'),
    finished && hasLanded(card) && offer('revertCard', t('Revert Landed Card')),
    card.proposal && offer('dismissProposal', t('Dismiss Proposed Change')),
    idle && offer('refineCard', t('Split with Agent')),
    idle && !card.paused && offer('pause', t('Pause')),
    idle && offer('markDone', t('Mark Done')),
    finished && offer('reopen', t('Reopen')),
    (idle || group === 'done') && offer('archive', t('Archive')),
    group !== 'running' && offer('delete', t('Delete')),
  ).filter(({ command }) => !shown.has(command));
}

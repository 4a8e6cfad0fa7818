import { t } from '@vscode/l10n';
import type { Card } from '../../core/board/card';
import type { Standing } from '../../core/board/groups';
import { hasRunner, startsAgents } from '../../core/run/run';
import type { Action, PanelCommand } from '../../protocol/commands';
import { stepFor } from '../next-step';

type Offer = Action | false | undefined;

const offer = (command: PanelCommand, label: string): Action => ({ command, label });

/** Each command once, in its first place. */
const listed = (...offers: Offer[]): Action[] => [
  ...new Map(offers.flatMap((action) => (action ? [[action.command, action] as const] : []))).values(),
];

/** What moves a card on, the best first. */
export function actionsOf({ card, group }: Standing): Action[] {
  const run = card.runs.at(-1);
  const proposal = card.proposal && stepFor(card, 'apply-proposal');
  const approve = card.unapproved && offer('approve', t('Approve'));
  switch (group) {
    case 'running':
      return listed(
        run && hasRunner(run) && offer('showTerminal', t('Show Terminal')),
        run && startsAgents(run) && stepFor(card, 'take-over'),
        run?.mode === 'interactive' && offer('checkAndLand', t('Check and Land')),
        offer('stop', t('Stop')),
      );
    case 'attention':
      return run?.outcome === 'review'
        ? listed(stepFor(card), stepFor(card, 'review'), offer('accept', t('Accept')), requestChanges())
        : listed(stepFor(card), stepFor(card, 'retry'));
    case 'ready':
      return listed(offer('sendCard', t('Send to Agent')), proposal, approve);
    case 'paused':
      return listed(offer('resume', t('Resume')), proposal);
    case 'blocked':
    case 'missing':
      return listed(proposal, approve);
    case 'done':
    case 'archived':
      return listed(run?.outcome === 'reported' && stepFor(card, 'open-report'));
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
      ? [
          edits && stepFor(card, 'review'),
          requestChanges(),
          stepFor(card, 'rerun-as-research'),
          stepFor(card, 'take-over'),
        ]
      : []),
    stalled && edits && offer('discard', t('Discard Work')),
    finished && hasLanded(card) && stepFor(card, 'review'),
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

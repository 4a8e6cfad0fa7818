import { t } from '@vscode/l10n';
import { wordNextAction } from '../app/wording/run';
import { nextAction, type NextAction } from '../core/attention/next-action';
import type { Card } from '../core/board/card';
import type { Action, PanelCommand } from '../protocol/commands';

const COMMANDS: Record<NextAction, PanelCommand> = {
  answer: 'answer',
  review: 'reviewChanges',
  'apply-proposal': 'applyProposal',
  'rerun-as-research': 'rerunAsResearch',
  'allow-command': 'allowCommand',
  'open-report': 'openReport',
  retry: 'retry',
  'take-over': 'takeOver',
};

/** The button for an action on a card, by default its one best next step. The command lacks its `junro.` prefix. */
export function stepFor(card: Card, action = nextAction(card)): Action {
  const onlyAnswered = action === 'review' && card.runs.at(-1)?.cause?.kind === 'no-diff';
  return { command: COMMANDS[action], label: onlyAnswered ? t('Review Answer') : wordNextAction(action) };
}

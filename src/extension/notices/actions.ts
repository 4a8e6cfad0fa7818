import { t } from '@vscode/l10n';
import { commands } from 'vscode';
import { buttonLabel, nextStep } from '../../app/actions/table';
import type { Card } from '../../core/board/card';
import { refTo } from '../card-ref';
import type { LiveProject } from '../live-project';

/** A button of a notice, or a row of a list. */
export interface Action {
  title: string;
  command: string;
  ref?: unknown;
}

export const perform = (action?: Action): unknown =>
  action && commands.executeCommand(action.command, action.ref);

export const openReport = (live: LiveProject, card: Card): Action => ({
  title: t('Open Report'),
  command: 'junro.openReport',
  ref: refTo(live, card),
});

export const openCard = (live: LiveProject, card: Card): Action => ({
  title: t('Open Card'),
  command: 'junro.openCard',
  ref: refTo(live, card),
});

/** The one best thing to do with a card that waits for the person. */
export function bestAction(live: LiveProject, card: Card): Action {
  const ref = refTo(live, card);
  if (card.status !== 'attention' && !card.proposal)
    return { title: t('Approve'), command: 'junro.approve', ref };
  const step = nextStep(card);
  return { title: buttonLabel(step, card), command: `junro.${step.name}`, ref };
}

import type { NextAction } from '../core/attention/next-action';

/** The command that takes a card's one best next step. */
export const COMMAND_FOR: Record<NextAction, string> = {
  review: 'junro.reviewChanges',
  'apply-proposal': 'junro.applyProposal',
  'rerun-as-research': 'junro.rerunAsResearch',
  'allow-command': 'junro.allowCommand',
  'open-report': 'junro.openReport',
  retry: 'junro.retry',
  'take-over': 'junro.takeOver',
};

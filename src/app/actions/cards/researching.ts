import { t } from '@vscode/l10n';
import { isUnread } from '../../../core/attention/notices';
import { isFinished } from '../../../core/board/groups';
import { action, always } from '../action';

export const askResearch = action({
  name: 'askResearch',
  label: () => t('Ask Research'),
  icon: 'search',
  place: ['research', 1],
  applies: always,
  sidebarOnly: true,
  typed: 'ask --about ID "…"',
});

export const openReport = action({
  name: 'openReport',
  label: () => t('Open Report'),
  icon: 'file-text',
  place: ['research', 2],
  applies: ({ card }) => card.runs.some(({ outcome, summary }) => outcome && summary),
  prominent: ({ card }) => isFinished(card) && card.runs.at(-1)?.outcome === 'reported',
  shortcut: ({ card }) => isUnread(card),
  next: 'open-report',
  typed: 'report ID',
});

export const goToOrigin = action({
  name: 'goToOrigin',
  label: () => t('Go to Origin'),
  icon: 'go-to-file',
  place: ['research', 3],
  applies: ({ card }) => card.runs.some(({ edits }) => !edits),
  sidebarOnly: true,
});

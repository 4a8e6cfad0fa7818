import { t } from '@vscode/l10n';
import { action, always, inGroup, isIdle } from '../action';

export const editCard = action({
  name: 'editCard',
  label: () => t('Edit Card'),
  icon: 'edit',
  place: ['edit', 1],
  applies: always,
  sidebarOnly: true,
});

export const renameCard = action({
  name: 'renameCard',
  label: () => t('Rename Card…'),
  place: ['edit', 2],
  applies: always,
  sidebarOnly: true,
  typed: 'edit ID --title "…"',
});

export const setPrerequisites = action({
  name: 'setPrerequisites',
  label: () => t('Set Prerequisites…'),
  icon: 'link',
  place: ['edit', 3],
  applies: isIdle,
  shortcut: inGroup('blocked', 'missing'),
  sidebarOnly: true,
  typed: 'edit ID --after …',
});

export const changeWorkflow = action({
  name: 'changeWorkflow',
  label: () => t('Change Workflow…'),
  place: ['edit', 4],
  applies: isIdle,
  many: true,
  sidebarOnly: true,
  typed: 'edit ID --workflow …',
});

export const changeAgent = action({
  name: 'changeAgent',
  label: () => t('Change Agent…'),
  place: ['edit', 5],
  applies: isIdle,
  many: true,
  sidebarOnly: true,
  typed: 'edit ID --agent …',
});

export const refineCard = action({
  name: 'refineCard',
  label: () => t('Split Card with Agent'),
  buttonLabel: () => t('Split with Agent'),
  place: ['edit', 6],
  applies: isIdle,
});

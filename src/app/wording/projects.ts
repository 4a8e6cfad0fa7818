import { t } from '@vscode/l10n';
import type { Outlook } from '../../core/attention/outlook';
import type { ProjectOutlook } from '../projects/known-projects';

export const wordCounts = ({ attention, unread, running, ready }: Outlook): string =>
  [
    attention > 0 && t('{0} waiting for you', attention),
    unread > 0 && t('{0} unread', unread),
    running > 0 && t('{0} running', running),
    ready > 0 && t('{0} ready', ready),
  ]
    .filter(Boolean)
    .join(' · ');

export const wordTop = ({ top, trouble }: ProjectOutlook): string =>
  trouble ?? (top ? t('Next: {0}', `${top.id} ${top.title}`) : t('No card is ready.'));

export const wordNoProjects = (): string =>
  t('No project is known yet. One is listed once its cards are in use.');

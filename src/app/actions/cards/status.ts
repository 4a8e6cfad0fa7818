import { t } from '@vscode/l10n';
import type { Card } from '../../../core/board/card';
import { idsOf } from '../../../core/board/edits';
import { isFinished } from '../../../core/board/groups';
import type { Verb } from '../../../core/board/verbs';
import { hasUnlandedWork } from '../../../core/board/work';
import { actOnCards } from '../../cards/cards';
import { nameOf } from '../../wording/board';
import { action, always, type CardAction, inGroup, isIdle } from '../action';

const changing = (
  name: Verb,
  description: () => string,
  line?: (card: Card) => string,
): Pick<CardAction, 'name' | 'many' | 'verb' | 'run'> => ({
  name,
  many: true,
  verb: { name, description, line },
  run: async ({ project, cards, who }) => ({ cards: await actOnCards(project, name, idsOf(cards), who) }),
});

export const pause = action({
  ...changing('pause', () => t('keep cards from starting until you resume them')),
  label: () => t('Pause'),
  icon: 'debug-pause',
  place: ['state', 1],
  applies: inGroup('ready', 'blocked', 'missing', 'attention'),
  shortcut: inGroup('ready', 'blocked'),
  agentMay: true,
});

export const resume = action({
  ...changing('resume', () => t('lift a pause')),
  label: () => t('Resume'),
  icon: 'debug-continue',
  place: ['run', 8],
  applies: inGroup('paused'),
  prominent: always,
});

export const approve = action({
  ...changing('approve', () => t('let autopilot take cards that wait for approval')),
  label: () => t('Approve'),
  icon: 'thumbsup',
  place: ['run', 9],
  applies: ({ card }) => !!card.unapproved && !isFinished(card),
  prominent: inGroup('ready', 'blocked', 'missing'),
});

export const reopen = action({
  ...changing('reopen', () => t('put cards back among those to do')),
  label: () => t('Reopen'),
  icon: 'issue-reopened',
  place: ['state', 3],
  applies: inGroup('done', 'archived', 'attention'),
  shortcut: inGroup('done', 'archived'),
});

export const archive = action({
  ...changing('archive', () => t('put cards away; they no longer block others')),
  label: () => t('Archive'),
  icon: 'archive',
  place: ['state', 4],
  applies: (situation) => isIdle(situation) || situation.group === 'done',
  shortcut: inGroup('done'),
  async ask(dialogs, { project, cards }) {
    const card = project.git ? cards.find(hasUnlandedWork) : undefined;
    if (!card) return {};
    const detail = t(
      'Its work is kept but has not landed. The cards that come after it will run without that work.',
    );
    return (await dialogs.confirm(t('Archive {0}?', nameOf(card)), detail, t('Archive'))) ? {} : undefined;
  },
});

export const deleteCard = action({
  ...changing(
    'delete',
    () => t('delete cards'),
    ({ id, title }) => t('Deleted {0}: {1}', id, title),
  ),
  label: () => t('Delete…'),
  place: ['state', 5],
  applies: ({ group }) => group !== 'running',
  async ask(dialogs, { project, card, cards }) {
    const ids = new Set(idsOf(cards));
    const dependents = (await project.store.read()).cards.filter(
      (other) => !ids.has(other.id) && !isFinished(other) && other.after.some((id) => ids.has(id)),
    );
    const agreed = await dialogs.confirm(
      cards.length === 1 ? t('Delete {0}?', nameOf(card)) : t('Delete {0} cards?', cards.length),
      dependents.length > 0
        ? t(
            'This cannot be undone, and leaves a prerequisite missing for {0}. Archiving would release them instead.',
            idsOf(dependents).slice(0, 20).join(', '),
          )
        : t('This cannot be undone. Work that has landed stays.'),
      t('Delete'),
    );
    return agreed ? {} : undefined;
  },
});

import { t } from '@vscode/l10n';
import { idsOf } from '../../core/board/edits';
import { isFinished } from '../../core/board/groups';
import { shorten } from '../../core/run/prose';
import { isIssueCard } from './github/address';
import type { Imported } from './merge';

export function wordImported({ cards, known, updated }: Imported): string {
  const counts = t('Imported: {0}. Already on the board: {1}.', cards.length, known);
  return updated.length > 0 ? `${counts} ${t('Updated: {0}.', updated.length)}` : counts;
}

/** Returns undefined if nothing needs the person's attention. */
export function wordWarnings({ cards, updated, problems, clashes, notes }: Imported): string | undefined {
  const waiting = [...cards, ...updated].filter(
    (card) => card.unapproved && isIssueCard(card) && !isFinished(card),
  );
  const warnings = [
    ...notes,
    waiting.length > 0 &&
      t(
        'These wait for your approval, because their authors are not known to have write access: {0}.',
        shorten(idsOf(waiting).join(', '), 200),
      ),
    problems.length > 0 &&
      t('Open cards that lost a prerequisite are paused. Check their order, then resume them.'),
    clashes.length > 0 && t('Some changes in the source clash with the board. Your cards were kept.'),
  ];
  return warnings.filter(Boolean).join(' ') || undefined;
}

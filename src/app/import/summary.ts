import { t } from '@vscode/l10n';
import type { Imported } from './merge';

export function wordImported({ cards, known, updated }: Imported): string {
  const counts = t('Imported: {0}. Already on the board: {1}.', cards.length, known);
  return updated.length > 0 ? `${counts} ${t('Updated: {0}.', updated.length)}` : counts;
}

/** Returns undefined if nothing needs the person's attention. */
export function wordWarnings({ problems, clashes }: Imported): string | undefined {
  const warnings = [
    problems.length > 0 &&
      t('Open cards that lost a prerequisite are paused. Check their order, then resume them.'),
    clashes.length > 0 && t('Some changes in the source clash with the board. Your cards were kept.'),
  ];
  return warnings.filter(Boolean).join(' ') || undefined;
}

import { t } from '@vscode/l10n';
import type { VNode } from 'preact';

interface Props {
  /** The card for which a prerequisite is being chosen. */
  linking?: string;
  critical: boolean;
  drawn: number;
  all: number;
}

export const Legend = ({ linking, critical, drawn, all }: Props): VNode => (
  <div class="legend" role="status">
    {linking ? (
      <strong>{t('Choose the card that {0} should wait for. Escape cancels.', linking)}</strong>
    ) : (
      <>
        <span class="key">{t('Stated')}</span>
        <span class="key inferred">{t('Inferred')}</span>
        {critical && <span class="key critical">{t('Critical path')}</span>}
        {drawn < all && (
          <strong>
            {t('Showing {0} of {1} cards. Find or select another to see those around it.', drawn, all)}
          </strong>
        )}
      </>
    )}
  </div>
);

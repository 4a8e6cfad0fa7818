import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Preview } from '../../src/protocol/preview';
import { act } from '../state';

/** The other ways to read the outline, each with the first of the cards that it would give. */
export function Levels({ draft: { levels = [], level } }: { draft: Preview['draft'] }): VNode | null {
  if (levels.length < 2) return null;
  return (
    <div class="levels" role="group" aria-label={t('Level of the outline')}>
      <span class="quiet">{t('Level of the outline')}</span>
      {levels.map(({ cards, examples }, index) => (
        <button
          class="level"
          aria-pressed={index + 1 === level}
          title={examples.join('\n')}
          onClick={() => index + 1 !== level && act({ type: 'chooseLevel', level: index + 1 })}
        >
          <span>{t('Cards: {0}', cards)}</span>
          <span class="quiet clipped">{examples[0]}</span>
        </button>
      ))}
    </div>
  );
}

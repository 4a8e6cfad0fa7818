import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Preview } from '../../src/protocol/preview';
import { Paged } from '../paged';
import { linesOf } from './source';

/** These come before the cards, because the person should settle them before saving. */
export function Contradictions({ draft }: { draft: Preview['draft'] }): VNode | null {
  if (!draft.contradictions?.length) return null;
  const lines = linesOf(draft);
  return (
    <details class="contradictions" open>
      <summary>
        {t('Contradictions to settle')}
        <span class="count">{draft.contradictions.length}</span>
      </summary>
      <Paged class="stack" items={draft.contradictions} first={3}>
        {({ text, passages }) => (
          <li>
            <p class="prose">{text}</p>
            {passages.map(([first, last]) => (
              <p class="quote prose quiet">{lines.slice(first - 1, last).join('\n')}</p>
            ))}
          </li>
        )}
      </Paged>
    </details>
  );
}

/** What the plan holds besides its cards. */
export function PlanFacts({ draft }: { draft: Preview['draft'] }): VNode {
  const lines = linesOf(draft);
  return (
    <>
      {draft.context && (
        <details>
          <summary>{t('Context for every brief')}</summary>
          <p class="quote prose">{draft.context}</p>
        </details>
      )}
      {draft.invariants.length > 0 && (
        <details open>
          <summary>
            {t('Invariants for every card')}
            <span class="count">{draft.invariants.length}</span>
          </summary>
          <Paged class="bullets" items={draft.invariants}>
            {(invariant) => <li>{invariant}</li>}
          </Paged>
        </details>
      )}
      {draft.leftovers.length > 0 && (
        <details>
          <summary>
            {t('Text that made no card')}
            <span class="count">{draft.leftovers.length}</span>
          </summary>
          <Paged class="stack" items={draft.leftovers}>
            {([first, last]) => <li class="quote prose">{lines.slice(first - 1, last).join('\n')}</li>}
          </Paged>
        </details>
      )}
    </>
  );
}

import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Preview } from '../../src/protocol/preview';
import { Paged } from '../paged';
import { linesOf } from './source';

export function RevisionSummary({ preview: { revision, notes } }: { preview: Preview }): VNode | null {
  if (!revision) return null;
  const added = notes.filter(({ earlier }) => !earlier).length;
  const changed = notes.filter(({ earlier }) => earlier?.changes.length).length;
  return (
    <div class="revision">
      <p>
        {t(
          'This revises "{0}". New: {1}. Changed: {2}. Archived: {3}.',
          revision.title,
          added,
          changed,
          revision.removed.length,
        )}
      </p>
      <p class="quiet">{t('Ids, done cards and pauses are kept.')}</p>
      <Paged class="plain" items={revision.removed}>
        {({ id, title }) => (
          <li key={id}>
            <span class="tag removed">{t('Archived')}</span> <span class="id">{id}</span> <del>{title}</del>
          </li>
        )}
      </Paged>
    </div>
  );
}

/** What the plan holds besides its cards. */
export function PlanFacts({ draft }: { draft: Preview['draft'] }): VNode {
  const lines = linesOf(draft);
  return (
    <>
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

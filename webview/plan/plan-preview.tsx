import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Preview } from '../../src/protocol/preview';
import { Button } from '../controls';
import { Graph } from '../graph/graph';
import type { GraphCard } from '../graph/layout';
import { Paged } from '../paged';
import { act, pasted, selectedKey } from '../state';
import { DraftCardItem } from './draft-card';
import { UndoRedo } from './history';
import { Levels } from './levels';
import { Contradictions, PlanFacts } from './plan-facts';
import { RevisionSummary } from './revision';
import { Source } from './source';
import { refusedTitles, RefusedTitles, submitTitle } from './titles';

const graphCardsOf = ({ draft }: Preview): GraphCard[] =>
  draft.cards.map(({ key, title, workflow, done, links }, index) => ({
    id: key,
    label: String(index + 1),
    title,
    workflow,
    group: done ? 'done' : undefined,
    after: links.map((link) => link.key),
    inferred: links.filter((link) => link.inferred).map((link) => link.key),
  }));

export function PlanPreview({ preview, busy }: { preview: Preview; busy: boolean }): VNode {
  const { draft, notes } = preview;
  const key = selectedKey.value;
  const cards = useMemo(() => graphCardsOf(preview), [preview]);
  const byKey = useMemo(() => new Map(cards.map((card) => [card.id, card])), [cards]);
  const at = draft.cards.findIndex((card) => card.key === key);
  return (
    <>
      <Heading preview={preview} busy={busy} />
      {!preview.replaces && <Levels draft={draft} />}
      <div class="preview">
        <Source draft={draft} selected={draft.cards[at]} />
        <section class="drafts" aria-label={t('Cards')}>
          <h2>
            {t('Cards')}
            <span class="count">{cards.length}</span>
          </h2>
          <div class="scrolls">
            <RevisionSummary preview={preview} />
            <Contradictions draft={draft} />
            <Paged class="stack" items={draft.cards} reach={at}>
              {(card, index) => (
                <DraftCardItem
                  key={card.key}
                  card={card}
                  notes={notes[index]}
                  cards={byKey}
                  open={index === at}
                  revising={!!draft.revision}
                />
              )}
            </Paged>
            <PlanFacts draft={draft} />
          </div>
        </section>
        <section class="draft-graph" aria-label={t('Order')}>
          <h2>{t('Order')}</h2>
          <Graph
            cards={cards}
            selected={key}
            onSelect={(next) => (selectedKey.value = next)}
            onLink={(key, after, linked) =>
              act({ type: 'editDraft', edit: { kind: linked ? 'link' : 'unlink', key, after } })
            }
          />
        </section>
      </div>
      <RefusedTitles draft={draft} />
    </>
  );
}

function Heading({ preview, busy }: { preview: Preview; busy: boolean }): VNode {
  const { draft, replaces } = preview;
  const { revision } = draft;
  const disabled = draft.cards.length === 0 || refusedTitles(draft).length > 0;
  const leave = (text: string, message: Parameters<typeof act>[0]): void => {
    pasted.value = text;
    act(message);
  };
  const save = (asNew: boolean) => (): void => {
    // A title that was being typed when the page reloaded has not been submitted yet.
    for (const { key } of draft.cards) submitTitle(key);
    leave('', { type: 'savePlan', asNew });
  };
  const saveLabel = replaces ? t('Replace {0}', replaces) : revision ? t('Save Revision') : t('Save Cards');
  return (
    <div class="plan-heading">
      <div class="plan-title">
        <h1 class="clipped" title={draft.title}>
          {draft.title}
        </h1>
        <p class="quiet">
          {replaces
            ? t('These cards take the place of {0}, with its prerequisites and dependents.', replaces)
            : draft.planner
              ? t('Planned by {0}. Nothing is saved yet. Select a card to change it.', draft.planner)
              : t('Nothing is saved yet. Select a card to change it.')}
        </p>
      </div>
      <div class="buttons">
        <UndoRedo />
        <Button look="primary" label={saveLabel} disabled={disabled} onClick={save(false)} />
        {revision && <Button label={t('Save as New Plan')} disabled={disabled} onClick={save(true)} />}
        <Button
          icon="sparkle"
          label={t('Refine with Agent')}
          disabled={busy}
          onClick={() => act({ type: 'refine' })}
        />
        {!replaces && (
          <Button label={t('Edit Text')} onClick={() => leave(draft.text, { type: 'editText' })} />
        )}
        <Button label={t('Discard')} onClick={() => leave('', { type: 'discardPlan' })} />
      </div>
    </div>
  );
}

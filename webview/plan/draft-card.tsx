import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { CardNotes, PreviewCard } from '../../src/protocol/preview';
import { Button, Icon } from '../controls';
import type { GraphCard } from '../graph/layout';
import { WorkflowMark } from '../marks';
import { selectedKey } from '../state';
import { DraftEditor, editDraft } from './draft-editor';

interface Props {
  card: PreviewCard;
  notes?: CardNotes;
  cards: Map<string, GraphCard>;
  open: boolean;
  revising: boolean;
}

export function DraftCardItem({ card, notes, cards, open, revising }: Props): VNode {
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => void (open && item.current?.scrollIntoView({ block: 'nearest' })), [open]);
  const earlier = notes?.earlier;
  return (
    <li ref={item} class={`card draft ${open ? 'selected' : ''}`}>
      <button
        class="card-head"
        aria-expanded={open}
        onClick={() => (selectedKey.value = open ? undefined : card.key)}
      >
        <span class="number">{cards.get(card.key)?.label}</span>
        <span class="card-title">{card.title}</span>
        {card.done && <span class="tag">{t('Done')}</span>}
        {revising && !earlier && <span class="tag added">{t('New')}</span>}
        {!!earlier?.changes.length && <span class="tag changed">{t('Changed')}</span>}
        {earlier && <span class="id">{earlier.id}</span>}
      </button>
      <div class="card-body">
        <p class="fact">
          <WorkflowMark name={card.workflow} />
          <span class="quiet">{notes?.reason}</span>
        </p>
        {card.links.map(({ key, inferred, evidence }) => (
          <div key={key} class="fact prerequisite">
            <span class="mark" title={cards.get(key)?.title}>
              <Icon name="arrow-small-right" />
              {t('after {0}', cards.get(key)?.label ?? key)}
            </span>
            {inferred ? (
              <span class="tag inferred">{t('inferred')}</span>
            ) : evidence ? (
              <q class="quiet">{evidence}</q>
            ) : (
              <span class="quiet">{t('added by you')}</span>
            )}
            {open && (
              <Button
                look="icon"
                icon="close"
                label={t('Remove prerequisite {0}', cards.get(key)?.label ?? key)}
                onClick={() => editDraft({ kind: 'unlink', key: card.key, after: key })}
              />
            )}
          </div>
        ))}
        {notes?.problems.map((text) => (
          <Remark icon="error" text={text} />
        ))}
        {notes?.flags.map(({ text, warns }) => (
          <Remark icon={warns ? 'warning' : 'info'} text={text} />
        ))}
        {earlier?.changes.map((change) => (
          <Remark icon="history" text={wordChange(change)} />
        ))}
        {earlier?.keepsText && (
          <Remark
            icon="info"
            text={t('{0} is running or finished, so it keeps its earlier text.', earlier.id)}
          />
        )}
        {open && <DraftEditor card={card} cards={cards} />}
      </div>
    </li>
  );
}

const Remark = ({ icon, text }: { icon: string; text: string }): VNode => (
  <p class="remark">
    <Icon name={icon} />
    <span>{text}</span>
  </p>
);

function wordChange({ field, was }: NonNullable<CardNotes['earlier']>['changes'][number]): string {
  if (field === 'title') return t('The title was: {0}', was);
  if (field === 'body') return was ? t('The goal was: {0}', was) : t('It had no goal.');
  return was ? t('It waited for: {0}', was) : t('It had no prerequisites.');
}

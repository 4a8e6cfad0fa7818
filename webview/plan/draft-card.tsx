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

const linksOf = ({ links, outside = [] }: PreviewCard): PreviewCard['links'] => [
  ...links,
  ...outside.map((key) => ({ key, inferred: false, evidence: '' })),
];

export function DraftCardItem({ card, notes, cards, open, revising }: Props): VNode {
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => void (open && item.current?.scrollIntoView({ block: 'nearest' })), [open]);
  const earlier = card.saved;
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
        {card.hold && (
          <span class="tag held">{card.hold === 'person' ? t('For a person') : t('Optional')}</span>
        )}
        {revising && !earlier && <span class="tag added">{t('New')}</span>}
        {!!notes?.changes.length && <span class="tag changed">{t('Changed')}</span>}
        {earlier && <span class="id">{earlier.id}</span>}
      </button>
      <div class="card-body">
        <p class="fact">
          <WorkflowMark name={card.workflow} />
          <span class="quiet">{notes?.reason}</span>
        </p>
        {linksOf(card).map(({ key, inferred, evidence, reason }) => (
          <div key={key} class="fact prerequisite">
            <span class="mark" title={cards.get(key)?.title}>
              <Icon name="arrow-small-right" />
              {t('after {0}', cards.get(key)?.label ?? key)}
            </span>
            {reason ? (
              <span class="quiet" title={evidence}>
                {reason}
              </span>
            ) : inferred ? (
              <span class="tag inferred">{t('inferred')}</span>
            ) : evidence ? (
              <q class="quiet">{evidence}</q>
            ) : (
              !earlier?.after.includes(key) && <span class="quiet">{t('added by you')}</span>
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
        {!!card.files?.length && (
          <p class="fact" title={t('Expected files')}>
            <Icon name="files" />
            <span class="unseen">{t('Expected files')}</span>
            <span class={`quiet files ${open ? '' : 'clipped'}`}>{card.files.join(', ')}</span>
          </p>
        )}
        {card.hold && !card.done && !earlier && (
          <Remark icon="debug-pause" text={t('It is saved paused, so no agent starts it.')} />
        )}
        {notes?.problems.map((text) => (
          <Remark icon="error" text={text} />
        ))}
        {notes?.flags.map(({ text, warns }) => (
          <Remark icon={warns ? 'warning' : 'info'} text={text} />
        ))}
        {notes?.changes.map((change) => (
          <Remark icon="history" text={change} />
        ))}
        {earlier && card.keepsText && (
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

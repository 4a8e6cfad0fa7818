import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ReviewCard } from '../../src/protocol/review';
import { PullLink } from '../card/pull-link';
import { QuestionForm } from '../card/question';
import { Button, Icon } from '../controls';
import { run, select } from '../state';
import { shortcutOf } from './keys';
import { ReviewResult } from './review-result';

const ICONS: Record<ReviewCard['kind'], string> = {
  question: 'question',
  attention: 'bell',
  'worth-a-look': 'warning',
  landed: 'check',
  reported: 'file-text',
  undone: 'discard',
};

/** A card starts unfolded if it needs the person or is worth a look. The others take two lines each. */
export function ReviewItem({ card }: { card: ReviewCard }): VNode {
  const { id, title, kind, tags, results, actions } = card;
  const [chosen, setOpen] = useState<boolean>();
  const needed = kind === 'question' || kind === 'attention';
  const open = chosen ?? (needed || kind === 'worth-a-look');
  const onKeyDown = (event: KeyboardEvent): void => {
    const changes = ['reviewChanges', 'openReport'].find((name) =>
      actions.some(({ command }) => command === name),
    );
    if (shortcutOf(event).toLowerCase() === 'd' && changes) run(changes, id);
  };
  return (
    <li class={`review-item is-${kind} ${open ? 'open' : ''}`} data-id={id} onKeyDown={onKeyDown}>
      <button class="review-head" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name={ICONS[kind]} />
        <span class="review-name">
          <span class="card-title">{title}</span>
          <span class="id">{id}</span>
          {tags.map((tag) => (
            <span class="tag">{tag}</span>
          ))}
          {card.pull && !(open && card.pull.linked) && <span class="tag">{card.pull.text}</span>}
        </span>
        <Icon name={open ? 'chevron-up' : 'chevron-down'} class="quiet" />
        {!open && <Gist card={card} />}
      </button>
      {open && (
        <div class="review-body">
          {(card.plan || !!card.holdsUp) && (
            <p class="facts">
              {[card.plan, card.holdsUp && t('Cards that wait for it: {0}', card.holdsUp)]
                .filter(Boolean)
                .join(' · ')}
            </p>
          )}
          {card.pull?.linked && <PullLink id={id} pull={card.pull} />}
          {card.need && <p class="prose">{card.need}</p>}
          {card.asks && <p class="prose quote">{card.asks}</p>}
          {card.proposed && (
            <ul class="bullets">
              {card.proposed.map((change) => (
                <li class="prose">{change}</li>
              ))}
            </ul>
          )}
          {card.question && <QuestionForm id={id} question={card.question} />}
          {results.map((result) => (
            <ReviewResult key={result.runId} id={id} result={result} />
          ))}
          {!card.question && (
            <div class="buttons">
              {actions.map(({ command, label }, index) => (
                <Button
                  key={command}
                  look={index === 0 && kind === 'attention' ? 'primary' : 'secondary'}
                  label={label}
                  onClick={() => run(command, id)}
                />
              ))}
            </div>
          )}
          <button class="link review-open" onClick={() => select(id)}>
            {t('Open Card')}
          </button>
        </div>
      )}
    </li>
  );
}

/** A folded card's summary, and how much there is to read inside. */
function Gist({ card: { results, need, question } }: { card: ReviewCard }): VNode | null {
  const text = question?.text ?? need ?? results.map(({ summary }) => summary).join(' ');
  const counts = [
    {
      name: t('Proof'),
      icon: 'pass',
      items: results.flatMap(({ proof }) => proof.filter(({ holds }) => holds)),
    },
    { name: t('Assumed'), icon: 'lightbulb', items: results.flatMap(({ assumptions }) => assumptions) },
    { name: t('Noticed'), icon: 'eye', items: results.flatMap(({ noticed }) => noticed) },
  ].filter(({ items }) => items.length > 0);
  if (!text && counts.length === 0) return null;
  return (
    <span class="review-gist quiet">
      <span class="clipped">{text}</span>
      {counts.map(({ name, icon, items }) => (
        <span class="mark" title={name}>
          <Icon name={icon} />
          <span class="unseen">{name}</span>
          {items.length}
        </span>
      ))}
    </span>
  );
}

import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ReviewCard } from '../../src/protocol/review';
import { Banner } from '../banner';
import { Button, Icon } from '../controls';
import { post } from '../host';
import { Paged } from '../paged';
import { act, type Board, review, run } from '../state';
import { heads, moveByKey } from './keys';
import { ReviewItem } from './review-item';
import { showTimeline, Timeline } from './timeline';

/** From a night's work to a decision: what needs the person, what landed, and how the time went. */
export function ReviewTab({ board }: { board: Board }): VNode | null {
  useLayoutEffect(() => {
    post({ type: 'reviewShown', shown: true });
    return () => post({ type: 'reviewShown', shown: false });
  }, []);
  const view = review.value;
  const place = useRef(0);
  const order = view?.needs.map(({ id }) => id).join();
  // A card that has been dealt with leaves the list. The keys then go on from the card that took its place.
  useLayoutEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body)
      (heads()[place.current] ?? heads().at(-1))?.focus({ preventScroll: true });
  }, [order]);
  const notePlace = ({ target }: FocusEvent): void => {
    const at = heads().findIndex((head) => head.closest('li')?.contains(target as Node));
    if (at >= 0) place.current = at;
  };
  if (!view) return null;

  const { needs, plans, timeline, totals, apart } = view;
  const { unapplied, autopilot } = board;
  if (needs.length + plans.length === 0 && !timeline && !unapplied && !autopilot.halt)
    return (
      <div class="empty">
        <Icon name="checklist" />
        <h1>{t('Nothing has happened, and nothing needs you.')}</h1>
        <p class="quiet">{t('Once cards have run, their results and questions are here.')}</p>
      </div>
    );
  const doubtful = plans.flatMap(({ cards }) => cards).filter(({ kind }) => kind === 'worth-a-look').length;
  const list = (cards: ReviewCard[]): VNode => (
    <Paged class="review-list" items={cards}>
      {(card) => <ReviewItem key={card.id} card={card} />}
    </Paged>
  );
  return (
    <>
      <div class="review-top">
        <div>
          <h1>{totals}</h1>
          <p class="facts">
            {doubtful > 0 && (
              <span class="mark">
                <Icon name="warning" />
                {t('Worth a look: {0}', doubtful)}
              </span>
            )}
            {unapplied && (
              <span>
                {t(
                  'Not in {0} yet (cards: {1} · files: {2})',
                  unapplied.branch,
                  unapplied.cards,
                  unapplied.files,
                )}
              </span>
            )}
            {timeline && (
              <button class="link" onClick={showTimeline}>
                {t('Timeline')}
              </button>
            )}
          </p>
        </div>
        {unapplied && (
          <div class="buttons">
            <Button label={t('All Changes')} onClick={() => run('reviewLanded')} />
            <Button look="primary" icon="git-merge" label={t('Apply')} onClick={() => run('apply')} />
          </div>
        )}
      </div>
      <div class="review scrolls" onKeyDown={moveByKey} onFocusIn={notePlace}>
        {autopilot.halt && <Banner tone="warning" text={autopilot.halt} />}
        {apart && unapplied && (
          <Banner
            tone="warning"
            text={`${t('The landed work cannot go into {0} as it is.', unapplied.branch)} ${apart}`}
          />
        )}
        {needs.length > 0 && (
          <section class="lane attention" aria-label={t('Needs You')}>
            <h2>
              {t('Needs You')}
              <span class="count">{needs.length}</span>
            </h2>
            {list(needs)}
          </section>
        )}
        {plans.map(({ id, title, progress, shippable, cards }) => (
          <section key={id} class="lane" aria-label={title}>
            <h2>
              <span class="clipped">{title}</span>
              <span class="count">{cards.length}</span>
              <span class="facts">{progress}</span>
              {shippable && (
                <button
                  class="link"
                  onClick={() => act({ type: 'run', command: 'openPullRequest', plan: id })}
                >
                  {t('Open Pull Request…')}
                </button>
              )}
            </h2>
            {list(cards)}
          </section>
        ))}
        {timeline && <Timeline timeline={timeline} />}
        <p class="facts">
          {t('Keys: ↑ and ↓ move between cards, Enter folds one, and D opens its changes.')}
        </p>
      </div>
    </>
  );
}

import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { CardRow } from '../../src/protocol/board';
import type { CardDetail } from '../../src/protocol/card';
import { Button, isComposing } from '../controls';
import { GroupIcon } from '../marks';
import { Paged } from '../paged';
import { type Board, detail, select, tab } from '../state';
import { moment } from '../time';
import { CardActions } from './card-actions';
import { CardForm, SaveBar } from './card-form';
import { LongTextFold } from './long-text-fold';
import { PullLink } from './pull-link';
import { QuestionForm } from './question';
import { CardLink, Relations } from './relations';
import { RunItem } from './run-item';

export function CardPane({ board, row }: { board: Board; row: CardRow }): VNode {
  const card = detail.value;
  const pane = useRef<HTMLElement>(null);
  // On the graph the focus stays on the node, so that the arrow keys keep moving between cards.
  useEffect(() => void (tab.value !== 'graph' && document.hasFocus() && pane.current?.focus()), []);
  const close = (): void => {
    select(undefined);
    const item = `.view [data-id="${CSS.escape(row.id)}"]`;
    requestAnimationFrame(() =>
      document.querySelector<HTMLElement>(`button${item}, ${item} button`)?.focus(),
    );
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && !event.defaultPrevented && !isComposing(event)) close();
  };
  return (
    <aside class="pane" ref={pane} tabIndex={-1} aria-label={t('Card {0}', row.id)} onKeyDown={onKeyDown}>
      <div class="pane-head">
        <GroupIcon group={row.group} withYou={row.withYou} />
        <h2>{row.id}</h2>
        <span class="quiet">{board.groupNames[row.group]}</span>
        <Button look="icon" icon="close" label={t('Close')} onClick={close} />
      </div>
      {card?.id === row.id && <Sections board={board} row={row} card={card} />}
      <SaveBar id={row.id} />
    </aside>
  );
}

function Sections({ board, row, card }: { board: Board; row: CardRow; card: CardDetail }): VNode {
  const { id, proposal, runs, research, history, files = [] } = card;
  return (
    <div class="scrolls">
      <section class="form">
        <p class="pane-title">{card.title}</p>
        {card.origin && <p class="quiet">{card.origin}</p>}
        <PullLink id={id} pull={card.pull} />
        {card.hold && <p class="quote">{card.hold}</p>}
        {proposal && (
          <div class="quote">
            <p class="prose">{t('The agent proposes a change: {0}', proposal.reason)}</p>
            <ul class="bullets">
              {proposal.changes.map((change) => (
                <li class="prose">{change}</li>
              ))}
            </ul>
          </div>
        )}
        {card.replies.map(({ question, text }) => (
          <div class="quote">
            {question && <p class="prose quiet">{question}</p>}
            <p class="prose">{question ? t('Your answer: {0}', text) : t('Your note: {0}', text)}</p>
          </div>
        ))}
        {card.question && <QuestionForm id={id} question={card.question} />}
        <CardActions card={card} />
      </section>
      {runs.length > 0 && (
        <section aria-label={t('Runs')}>
          <h3>{t('Runs')}</h3>
          <Paged class="stack" items={runs} first={2}>
            {(each) => (
              <li key={each.id}>
                <RunItem id={id} run={each} />
              </li>
            )}
          </Paged>
        </section>
      )}
      {research.length > 0 && (
        <section aria-label={t('Research')}>
          <h3>{t('Research')}</h3>
          <Paged class="stack" items={research} first={3}>
            {(asked) => (
              <li key={asked.id}>
                <CardLink id={asked.id} card={board.byId.get(asked.id)} />
                {asked.run && <RunItem id={asked.id} run={asked.run} />}
              </li>
            )}
          </Paged>
        </section>
      )}
      <Relations board={board} row={row} reasons={card.reasons} />
      {files.length > 0 && (
        <section aria-label={t('Expected files')}>
          <h3>{t('Expected files')}</h3>
          <Paged class="plain files" items={files} first={6}>
            {(file) => <li>{file}</li>}
          </Paged>
        </section>
      )}
      <CardForm card={card} />
      <section>
        {row.group !== 'running' && (
          <LongTextFold label={t('Brief for the next run')} longText={{ kind: 'brief', id }} version={card} />
        )}
        <details class="long-text">
          <summary>{t('History')}</summary>
          <Paged class="plain history" items={history}>
            {({ at, who, what }) => (
              <li>
                <span>{what}</span>
                <span class="quiet">{`${who} · ${moment(at)}`}</span>
              </li>
            )}
          </Paged>
        </details>
      </section>
    </div>
  );
}

import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { CardRow } from '../../src/protocol/board';
import { CardPicker } from '../card-picker';
import { Button } from '../controls';
import { GroupIcon } from '../marks';
import { Paged } from '../paged';
import { act, type Board, select } from '../state';

export const CardLink = ({ id, card }: { id: string; card?: CardRow }): VNode => (
  <button class="row" disabled={!card} title={card?.title} onClick={() => select(id)}>
    <GroupIcon group={card?.group ?? 'missing'} withYou={card?.withYou} />
    <span class="id">{id}</span>
    <span class="clipped">{card?.title ?? t('This card was deleted')}</span>
  </button>
);

interface Props {
  board: Board;
  row: CardRow;
  reasons?: Record<string, string>;
}

export function Relations({ board, row, reasons }: Props): VNode {
  const link = (after: string, linked: boolean): void => act({ type: 'link', id: row.id, after, linked });
  const dependents = board.cards.filter((card) => card.after.includes(row.id));
  const candidates = (): CardRow[] =>
    board.cards.filter(({ id, group }) => id !== row.id && group !== 'archived' && !row.after.includes(id));
  return (
    <>
      <section aria-label={t('Prerequisites')}>
        <h3>{t('Prerequisites')}</h3>
        <ul class="plain">
          {row.after.map((id) => (
            <li key={id}>
              <div class="related">
                <CardLink id={id} card={board.byId.get(id)} />
                {row.inferred.includes(id) && <span class="tag inferred">{t('inferred')}</span>}
                <Button
                  look="icon"
                  icon="close"
                  label={t('Remove prerequisite {0}', id)}
                  onClick={() => link(id, false)}
                />
              </div>
              {reasons?.[id] && <p class="link-reason quiet prose">{reasons[id]}</p>}
            </li>
          ))}
        </ul>
        <CardPicker
          label={t('Add Prerequisite')}
          icon="add"
          cards={candidates}
          onPick={(id) => link(id, true)}
        />
      </section>
      {dependents.length > 0 && (
        <section aria-label={t('Releases')}>
          <h3>{t('Releases')}</h3>
          <Paged class="plain" items={dependents} first={6}>
            {(card) => (
              <li key={card.id} class="related">
                <CardLink id={card.id} card={card} />
              </li>
            )}
          </Paged>
        </section>
      )}
    </>
  );
}

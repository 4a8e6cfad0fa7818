import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Checkbox, TextField } from '../controls';
import { matches } from '../search';
import { act, type Board, select, selected } from '../state';
import { Graph } from './graph';

export function GraphTab({ board }: { board: Board }): VNode {
  const [query, setQuery] = useState('');
  const [withDone, setWithDone] = useState(true);
  const cards = useMemo(
    () => board.cards.filter(({ group }) => group !== 'archived' && (withDone || group !== 'done')),
    [board, withDone],
  );
  const found = query.trim() ? matches(cards, query).map(({ id }) => id) : undefined;
  const open = (id?: string): void => {
    setQuery('');
    select(id);
  };
  return (
    <Graph
      cards={cards}
      selected={selected.value}
      criticalPath={board.criticalPath}
      found={found}
      onSelect={open}
      onLink={(id, after, linked) => act({ type: 'link', id, after, linked })}
    >
      <TextField
        label={t('Find a card by id or title')}
        compact
        value={query}
        onInput={setQuery}
        onSubmit={() => found?.[0] && open(found[0])}
      />
      <Checkbox label={t('Show done')} checked={withDone} onChange={setWithDone} />
      <span class="quiet" role="status">
        {found && t('Found: {0}', found.length)}
      </span>
    </Graph>
  );
}

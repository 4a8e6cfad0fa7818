import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Icon, isComposing, TextField } from './controls';
import { matches, type Named } from './search';

const MOST_SHOWN = 8;

interface Props {
  label: string;
  icon: string;
  cards: () => Named[];
  onPick: (id: string) => void;
}

/** A link that unfolds into a search for one card. */
export function CardPicker({ label, icon, cards, onPick }: Props): VNode {
  const [query, setQuery] = useState<string>();
  const opener = useRef<HTMLButtonElement>(null);
  const open = query !== undefined;
  const found = open ? matches(cards(), query).slice(0, MOST_SHOWN) : [];
  const close = (picked?: Named): void => {
    setQuery(undefined);
    opener.current?.focus();
    if (picked) onPick(picked.id);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !open || isComposing(event)) return;
    event.stopPropagation();
    close();
  };
  return (
    <div class={`picker ${open ? 'open' : ''}`} onKeyDown={onKeyDown}>
      <button class="link" ref={opener} aria-expanded={open} onClick={() => setQuery(open ? undefined : '')}>
        <Icon name={icon} />
        {label}
      </button>
      {open && (
        <div class="picker-list">
          <TextField
            label={t('Find a card by id or title')}
            compact
            focused
            value={query}
            onInput={setQuery}
            onSubmit={() => found[0] && close(found[0])}
          />
          {found.map((card) => (
            <button key={card.id} class="row" onClick={() => close(card)}>
              <span class="id">{card.label ?? card.id}</span>
              <span class="clipped">{card.title}</span>
            </button>
          ))}
          {found.length === 0 && <p class="quiet">{t('No card matches.')}</p>}
        </div>
      )}
    </div>
  );
}

import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { Tab } from '../src/protocol/messages';
import { board, preview, refusal, tab } from './state';

export function Tabs(): VNode {
  const current = tab.value;
  const names = {
    route: t('Route'),
    graph: t('Graph'),
    agents: t('Agents'),
    review: t('Review'),
    plan: t('Plan'),
  };
  const counts: Partial<Record<Tab, number>> = {
    agents: board.value?.cards.filter((card) => card.run).length,
    review: board.value?.cards.filter(({ group }) => group === 'attention').length,
    plan: preview.value?.draft.cards.length,
  };
  const show = (next: Tab): void => {
    refusal.value = undefined;
    tab.value = next;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const at = Tab.options.indexOf(current);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % Tab.options.length, Home: 0, End: -1 }[event.key];
    const next = to === undefined ? undefined : Tab.options.at(to);
    if (!next) return;
    show(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <div role="tablist" onKeyDown={onKeyDown}>
      {Tab.options.map((each) => (
        <button
          key={each}
          id={`tab-${each}`}
          role="tab"
          aria-selected={each === current}
          tabIndex={each === current ? 0 : -1}
          onClick={() => show(each)}
        >
          {names[each]}
          {!!counts[each] && <span class="count">{counts[each]}</span>}
        </button>
      ))}
    </div>
  );
}

import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { AgentsTab } from './agents/agents-tab';
import { Banner } from './banner';
import { CardPane } from './card/card-pane';
import { Button } from './controls';
import { GraphTab } from './graph/graph-tab';
import { PlanTab } from './plan/plan-tab';
import { ReviewTab } from './review/review-tab';
import { RouteTab } from './route/route-tab';
import { Welcome } from './route/welcome';
import * as state from './state';
import { Tabs } from './tabs';

export function Page(): VNode {
  const tab = state.tab.value;
  const board = state.board.value;
  const selected = state.selected.value;
  const card = tab === 'plan' ? undefined : board?.byId.get(selected ?? '');
  const View = { route: RouteTab, graph: GraphTab, agents: AgentsTab, review: ReviewTab, plan: undefined }[
    tab
  ];
  const empty = board?.cards.length === 0 && tab !== 'agents';
  const send = (look: 'primary' | 'secondary' | 'icon'): VNode => (
    <Button
      look={look}
      icon="run-all"
      label={t('Send Ready Cards')}
      disabled={!board?.cards.some(({ group }) => group === 'ready')}
      onClick={() => state.run('sendReady')}
    />
  );
  return (
    <>
      <header class="top">
        <Tabs />
        {View && !empty && (
          <div class="buttons">
            <Button look="icon" icon="add" label={t('Add Card')} onClick={() => state.run('addCard')} />
            <span class="wide">{send(tab === 'review' ? 'secondary' : 'primary')}</span>
            <span class="narrow">{send('icon')}</span>
          </div>
        )}
      </header>
      <main class={card ? 'with-card' : ''}>
        <div class="view" role="tabpanel" aria-labelledby={`tab-${tab}`}>
          {View ? (
            board && (empty ? <Welcome trouble={board.trouble} /> : <View board={board} />)
          ) : (
            <PlanTab />
          )}
        </div>
        {board && card && <CardPane key={card.id} board={board} row={card} />}
      </main>
      <Notices />
    </>
  );
}

/** Below the page, so that nothing moves under the pointer when one appears. */
function Notices(): VNode {
  const refusal = state.refusal.value;
  const undoable = state.undoable.value;
  const dismiss = (onClick: () => void): VNode => (
    <Button look="icon" icon="close" label={t('Close')} onClick={onClick} />
  );
  return (
    <footer class="notices">
      {undoable !== undefined && (
        <Banner tone="info" icon="check" text={t('Cards saved from the plan: {0}', undoable)}>
          <Button label={t('Undo')} onClick={() => state.run('undoSplit')} />
          {dismiss(() => (state.undoable.value = undefined))}
        </Banner>
      )}
      {refusal && (
        <Banner tone="error" text={refusal.message}>
          {dismiss(() => (state.refusal.value = undefined))}
        </Banner>
      )}
    </footer>
  );
}

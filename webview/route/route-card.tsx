import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { CardRow } from '../../src/protocol/board';
import { Activity } from '../agents/activity';
import { Button } from '../controls';
import { GroupIcon, WorkflowMark } from '../marks';
import { type Board, run, select, selected, typed } from '../state';
import { Elapsed } from '../time';

const QUICK_ICONS = new Map([
  ['sendCard', 'play'],
  ['showTerminal', 'terminal'],
  ['resume', 'debug-continue'],
]);

export function RouteCard({ card, board }: { card: CardRow; board: Board }): VNode {
  const { id, title, group, waitingFor, note, action, unread } = card;
  const isSelected = selected.value === id;
  const isUnsaved = id in typed.value;
  const quickIcon = action && QUICK_ICONS.get(action.command);
  return (
    <li class={`card ${isSelected ? 'selected' : ''}`} data-id={id}>
      <div class="card-top">
        <button
          class="card-head"
          aria-pressed={isSelected}
          onClick={() => select(isSelected ? undefined : id)}
        >
          <GroupIcon group={group} withYou={card.withYou} />
          <span class="card-title">{title}</span>
        </button>
        {quickIcon && (
          <Button look="icon" icon={quickIcon} label={action.label} onClick={() => run(action.command, id)} />
        )}
      </div>
      <div class="card-body">
        <p class="facts">
          <span class="id">{id}</span>
          <WorkflowMark name={card.workflow} />
          {card.run && !card.run.place && <span>{card.run.step}</span>}
          {card.run?.where && <span>{card.run.where}</span>}
          {card.run && <Elapsed from={card.run.startedAt} />}
          {unread && <span class="tag changed">{t('Unread')}</span>}
          {isUnsaved && <span class="tag">{t('Not saved yet')}</span>}
          {waitingFor.length > 0 && group !== 'done' && (
            <span
              class="waits"
              title={waitingFor.map((each) => `${each} ${board.byId.get(each)?.title ?? ''}`).join('\n')}
            >
              {t('after {0}', waitingFor.join(', '))}
            </span>
          )}
        </p>
        {card.run?.place && <p class="note">{card.run.step}</p>}
        {card.run && !card.withYou && <Activity run={card.run} />}
        {note && <p class="note">{note}</p>}
        {action && !quickIcon && (
          <div class="buttons">
            <Button label={action.label} onClick={() => run(action.command, id)} />
          </div>
        )}
      </div>
    </li>
  );
}

import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { AutopilotView, CardRow, RunningView } from '../../src/protocol/board';
import { Banner } from '../banner';
import { Button, Switch } from '../controls';
import { GroupIcon, WorkflowMark } from '../marks';
import { type Board, run, select } from '../state';
import { Elapsed } from '../time';
import { Activity } from './activity';

export function AgentsTab({ board }: { board: Board }): VNode {
  const running = board.cards.filter((card) => card.run);
  return (
    <div class="scrolls">
      <div class="agents">
        <Autopilot {...board.autopilot} />
        <section class="lane running" aria-label={board.groupNames.running}>
          <h2>
            {board.groupNames.running}
            <span class="count">{running.length}</span>
            {running.length > 1 && (
              <button class="link" onClick={() => run('stopAll')}>
                {t('Stop All')}
              </button>
            )}
          </h2>
          {running.length === 0 && <p class="vacant">{t('No agent is working.')}</p>}
          <ul class="stack">
            {running.map((card) => card.run && <LiveRun key={card.id} card={card} live={card.run} />)}
          </ul>
        </section>
      </div>
    </div>
  );
}

function Autopilot({ on, halt, budget }: AutopilotView): VNode {
  return (
    <section class="autopilot" aria-label={t('Autopilot')}>
      <Switch label={t('Autopilot')} on={on} onToggle={() => run('toggleAutopilot')} />
      <p class="quiet">
        {on
          ? t(
              'Each card starts as soon as it is ready, even with the editor closed, until a limit below is reached.',
            )
          : t(
              'Cards start only when you send them. Switch this on to start each one as soon as it is ready.',
            )}
      </p>
      {halt && <Banner tone="warning" text={halt} />}
      <div class="budget">
        {budget.map(({ label, used, limit, text }) => (
          <div key={label}>
            <span class="field-label">{label}</span>
            <span>{text}</span>
            {limit > 0 && <progress aria-label={label} value={used} max={limit} />}
          </div>
        ))}
      </div>
    </section>
  );
}

function LiveRun({ card, live }: { card: CardRow; live: RunningView }): VNode {
  return (
    <li class="card live-run" data-id={card.id}>
      <div>
        <button class="card-head" onClick={() => select(card.id)}>
          <GroupIcon group="running" withYou={card.withYou} />
          <span class="card-title">{card.title}</span>
        </button>
        <div class="card-body">
          <p class="facts">
            <span class="id">{card.id}</span>
            <WorkflowMark name={card.workflow} />
            <span>{live.agent}</span>
            <span>{live.step}</span>
            <Elapsed from={live.startedAt} />
            <span>{live.usage}</span>
          </p>
          {!card.withYou && <Activity run={live} />}
        </div>
      </div>
      <div class="buttons">
        {live.actions.map(({ command, label }) => (
          <Button key={command} label={label} onClick={() => run(command, card.id)} />
        ))}
      </div>
    </li>
  );
}

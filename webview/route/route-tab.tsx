import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { CardRow, Group } from '../../src/protocol/board';
import { Banner } from '../banner';
import { Button } from '../controls';
import { GroupIcon } from '../marks';
import { Paged } from '../paged';
import { type Board, run, tab } from '../state';
import { RouteCard } from './route-card';

/** The cards that are about to land come first, in the order in which they will. */
const placeOf = ({ run }: CardRow): number => run?.place ?? Number.MAX_SAFE_INTEGER;

export function RouteTab({ board }: { board: Board }): VNode {
  const { groupNames, unapplied, autopilot } = board;
  const within = (group: Group): CardRow[] => board.cards.filter((card) => card.group === group);
  const done = within('done');
  const needed = [...within('attention'), ...within('missing'), ...done.filter((card) => card.unread)];
  const list = (cards: CardRow[], name: string): VNode => (
    <Paged class={name} items={cards} first={15}>
      {(card) => <RouteCard key={card.id} card={card} board={board} />}
    </Paged>
  );
  const lane = (group: Group, name: string, whenEmpty: string): VNode => {
    const cards = within(group).sort((a, b) => placeOf(a) - placeOf(b));
    return (
      <section class={`lane ${group}`} aria-label={name}>
        <h2>
          {name}
          <span class="count">{cards.length}</span>
        </h2>
        {cards.length > 0 ? list(cards, 'stack') : <p class="vacant">{whenEmpty}</p>}
      </section>
    );
  };
  const shelf = (group: Group, cards: CardRow[]): VNode | false =>
    cards.length > 0 && (
      <details class="shelf" open={group === 'paused'} aria-label={groupNames[group]}>
        <summary>
          <GroupIcon group={group} />
          {groupNames[group]}
          <span class="count">{cards.length}</span>
        </summary>
        {list(cards, 'tiles')}
      </details>
    );
  return (
    <div class="route scrolls">
      {autopilot.halt && <Banner tone="warning" text={autopilot.halt} />}
      {unapplied && (
        <Banner
          tone="info"
          icon="git-merge"
          text={t(
            'Landed work is not in {0} yet (cards: {1} · files: {2}).',
            unapplied.branch,
            unapplied.cards,
            unapplied.files,
          )}
        >
          <Button label={t('Review')} onClick={() => (tab.value = 'review')} />
          <Button look="primary" label={t('Apply')} onClick={() => run('apply')} />
        </Banner>
      )}
      {needed.length > 0 && (
        <section class="lane attention" aria-label={t('Needs You')}>
          <h2>
            {t('Needs You')}
            <span class="count">{needed.length}</span>
          </h2>
          <Paged class="tiles" items={needed} first={6}>
            {(card) => <RouteCard key={card.id} card={card} board={board} />}
          </Paged>
        </section>
      )}
      <div class="lanes">
        {lane('running', t('In Progress'), t('No agent is working.'))}
        {lane('ready', t('Can Run in Parallel'), t('No card is ready to start.'))}
        {lane('blocked', t('Waiting'), t('No card is waiting.'))}
      </div>
      {shelf('paused', within('paused'))}
      {shelf(
        'done',
        done.filter((card) => !card.unread),
      )}
    </div>
  );
}

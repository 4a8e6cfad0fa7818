import type { Board } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { landedRuns } from '../../core/run/run';
import { cardsIn, commitsIn } from '../../git/history';
import { landedStateOf } from '../landing/landed-state';
import { cardsMissingFrom } from '../landing/missing-work';
import type { Project } from '../project';
import type { Destination } from '../shipping/destination';

/**
 * Follows the remote's base for as long as the person has not pulled, so that a revert or a force push there does not
 * come back with Apply. Returns the cards whose merged work a force push has taken out. They count as never merged.
 */
export async function followBase(project: Project, destination: Destination): Promise<Card[]> {
  const { root, store } = project;
  const board = await store.read();
  const commit = destination.bases.tips.get(destination.base);
  if (!board.merged || !commit) return [];
  const { tip, landed = tip, unpulled } = await landedStateOf(project, board, true);
  if (!unpulled || unpulled.commit === commit) return [];

  // What the person's branch has stays, whatever the remote has dropped.
  const dropped = (await commitsIn(root, [unpulled.commit, `^${commit}`, `^${tip}`])).map(({ id }) => id);
  const cameWithDropped = (card: Card): boolean =>
    landedRuns(card).some(({ takenIn = '' }) => dropped.includes(takenIn));
  const lost = await cardsMissingFrom(root, commit, board.cards.filter(cameWithDropped));
  const isLost = (id: string): boolean => lost.some((card) => card.id === id);
  const here = lost.length > 0 ? await commitsIn(root, [tip, landed, `^${commit}`]) : [];
  const standing = here.flatMap((each) => (cardsIn([each]).some(isLost) ? each.id : []));
  const replaces = [...unpulled.replaces.filter((id) => !standing.includes(id)), ...dropped];

  const unmerge = ({ pulls = [] }: Pick<Board, 'pulls'>): void => {
    for (const pull of pulls) if (pull.state === 'merged' && pull.cards.some(isLost)) pull.state = 'closed';
  };
  await store.update((now) => {
    now.merged = { ...unpulled, commit, replaces };
    if (now.base) now.base.apart = undefined;
    for (const card of now.cards.filter(cameWithDropped))
      for (const run of landedRuns(card)) run.takenIn = isLost(card.id) ? undefined : commit;
    unmerge(now);
  });
  unmerge(destination);
  return lost;
}

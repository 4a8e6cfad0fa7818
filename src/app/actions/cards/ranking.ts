import { t } from '@vscode/l10n';
import type { Board } from '../../../core/board/board';
import type { Card } from '../../../core/board/card';
import { idsOf, rankCards } from '../../../core/board/edits';
import { grouped } from '../../../core/board/groups';
import { change } from '../../change';
import { action, type CardAction, isIdle } from '../action';

/** `above` names the card that they go above. It gets the others of their group, and how many of those come first. */
const move = (
  above: (others: Card[], index: number, board: Board) => Card | undefined,
): Pick<CardAction, 'applies' | 'many' | 'sidebarOnly' | 'run'> => ({
  applies: isIdle,
  many: true,
  sidebarOnly: true,
  run: async ({ project, cards, who }) => ({
    cards: await change(project, who, (board, act) => {
      const ids = idsOf(cards);
      const isMoved = ({ id }: Card): boolean => ids.includes(id);
      const groups = Object.values(grouped(board)).map((group) => group.map(({ card }) => card));
      const group = groups.find((each) => each.some(isMoved)) ?? [];
      const others = group.filter((card) => !isMoved(card));
      return rankCards(board, ids, above(others, group.findIndex(isMoved), board)?.id, act);
    }),
  }),
});

export const moveToTop = action({
  name: 'moveToTop',
  label: () => t('Move to Top'),
  place: ['rank', 1],
  key: 'alt+home',
  typed: 'rank ID',
  ...move((_others, _index, { cards }) => cards[0]),
});

export const moveUp = action({
  name: 'moveUp',
  label: () => t('Move Up'),
  place: ['rank', 2],
  key: 'alt+up',
  ...move((others, index, { cards }) => others[index - 1] ?? cards[0]),
});

export const moveDown = action({
  name: 'moveDown',
  label: () => t('Move Down'),
  place: ['rank', 3],
  key: 'alt+down',
  ...move((others, index) => others[index + 1]),
});

import { DataTransferItem, type TreeDragAndDropController } from 'vscode';
import * as z from 'zod';
import { moveCards } from '../../app/cards/cards';
import type { Card } from '../../core/board/card';
import { CardRef } from '../card-ref';
import { showError } from '../command';
import type { Workspace } from '../workspace';
import type { Row } from './row';

const MIME = 'application/vnd.code.tree.junro.cards';

/** A dragged card takes the place of the one that it is dropped on. Dropped on a group, it goes to the top. */
export function dragToRank(workspace: Workspace): TreeDragAndDropController<Row> {
  return {
    dragMimeTypes: [MIME],
    dropMimeTypes: [MIME],
    handleDrag(rows, transfer) {
      transfer.set(MIME, new DataTransferItem(rows.flatMap((row) => CardRef.safeParse(row).data ?? [])));
    },
    async handleDrop(target, transfer) {
      const live = target && workspace.find(target.root);
      const dragged = z.array(CardRef).safeParse(transfer.get(MIME)?.value).data ?? [];
      const ids = dragged.flatMap(({ root, id }) => (root === target?.root ? id : []));
      if (!live || ids.length === 0 || (!target.id && !target.children) || ids.includes(target.id ?? ''))
        return;
      await moveCards(live.project, ids, placeFor(live.board.cards, ids, target.id)).catch(showError);
    },
  };
}

/** The card that the dragged ones go above: the target on the way up, the one after it on the way down. */
function placeFor(cards: Card[], ids: string[], targetId?: string): string | undefined {
  const to = cards.findIndex(({ id }) => id === targetId);
  const from = cards.findIndex(({ id }) => ids.includes(id));
  return cards[to < 0 ? 0 : from < to ? to + 1 : to]?.id;
}

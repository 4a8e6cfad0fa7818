import { type Board, cardOf } from '../board/board';
import type { Card } from '../board/card';
import { addCards, editCard, idsOf } from '../board/edits';
import type { Act } from '../board/journal';
import { applyVerb } from '../board/verbs';
import { refuse } from '../refusal';
import type { Suggestion } from '../workflow/workflow';

/** Makes the change that an agent proposed for a card, under the same rules as the person's own edits. */
export function applyProposal(
  board: Board,
  id: string,
  suggest: (title: string, body: string) => Suggestion,
  act: Act,
): Card {
  const card = cardOf(board, id);
  const { title, body, first, after, archive } =
    card.proposal ?? refuse({ kind: 'no-proposal', id: card.id });
  const news = first.map((proposed) => {
    const { workflow, reason } = suggest(proposed.title, proposed.body);
    return { ...proposed, workflow, workflowReason: reason, origin: { kind: 'person' as const } };
  });
  const added = idsOf(addCards(board, news, act));
  editCard(board, id, { title, body, after: [...card.after, ...after, ...added] }, act);
  if (archive || card.status === 'attention') applyVerb(board, archive ? 'archive' : 'reopen', [id], act);
  card.proposal = undefined;
  return card;
}

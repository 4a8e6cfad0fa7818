import { type Board, cardOf, cardsById, cleanId } from '../board/board';
import type { Card } from '../board/card';
import { addCards, editCard, idsOf } from '../board/edits';
import { isFinished } from '../board/groups';
import { type Act, record } from '../board/journal';
import { checkPrerequisites } from '../board/prerequisites';
import { applyVerb } from '../board/verbs';
import type { Suggest } from '../plan/cards/card';
import { refuse } from '../refusal';
import type { Proposal } from '../run/run';

/** Leaves a proposal for the person. One whose prerequisites could never be saved is refused now. */
export function propose(board: Board, id: string, proposal: Proposal, act: Act): Card {
  const card = cardOf(board, id);
  if (isFinished(card)) refuse({ kind: 'already-finished', id: card.id });
  const after = proposal.after.map(cleanId);
  const changed = { ...card, after: [...new Set([...card.after, ...after])] };
  checkPrerequisites([changed], cardsById(board).set(card.id, changed), card.after);
  card.proposal = { ...proposal, after };
  record(board, act, 'proposed', [card.id]);
  return card;
}

/** Makes the change that an agent proposed for a card, under the same rules as the person's own edits. */
export function applyProposal(board: Board, id: string, suggest: Suggest, act: Act): Card {
  const card = cardOf(board, id);
  const {
    title,
    body,
    doneWhen,
    first,
    after,
    without = [],
    archive,
  } = card.proposal ?? refuse({ kind: 'no-proposal', id: card.id });
  const news = first.map((proposed) => {
    const { workflow, reason } = suggest(proposed.title, proposed.body);
    return { ...proposed, workflow, workflowReason: reason, origin: { kind: 'person' as const } };
  });
  const added = idsOf(addCards(board, news, act));
  const kept = card.after.filter((each) => !without.includes(each));
  editCard(board, id, { title, body, doneWhen, after: [...kept, ...after, ...added] }, act);
  if (archive || card.status === 'attention') applyVerb(board, archive ? 'archive' : 'reopen', [id], act);
  card.proposal = undefined;
  return card;
}

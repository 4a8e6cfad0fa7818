import type { Board } from '../board/board';
import { addCards } from '../board/edits';
import { agentNamed } from '../board/journal';
import type { Suggest } from '../plan/cards/card';
import type { LiveRun } from './lifecycle';

export const hasNewFollowUps = ({ run }: LiveRun): boolean => !!run.account?.followUps.some(({ id }) => !id);

/** Makes a card of each follow-up that has none yet. It waits for its origin's work, and for the person's approval. */
export function addFollowUps(board: Board, { card, run }: LiveRun, suggest: Suggest, at: number): void {
  for (const followUp of run.account?.followUps.filter(({ id }) => !id) ?? []) {
    const { title, body } = followUp;
    const { workflow, reason } = suggest(title, body);
    const origin = { kind: 'followUp' as const, id: card.id };
    const proposed = {
      title,
      body,
      workflow,
      workflowReason: reason,
      origin,
      after: [card.id],
      unapproved: true,
    };
    // An earlier run of the card may have proposed it. Another card's is the same only if its body is too.
    const twin = board.cards.find(
      (each) =>
        each.origin.kind === 'followUp' &&
        each.title === title &&
        (each.origin.id === card.id || (each.status === 'open' && each.body === body)),
    );
    followUp.id = (twin ?? addCards(board, [proposed], { who: agentNamed(run.id), at })[0])?.id;
  }
}

import { revisionOf } from '../../app/cards/plans';
import { wordFlag, wordProblem } from '../../app/wording/plan';
import { wordReason } from '../../app/wording/workflow';
import { type Board, cardsById } from '../../core/board/board';
import type { CardNotes, Pending, Preview } from '../../protocol/preview';
import { oneLine } from '../text';

export function previewOf(board: Board, { draft, replaces }: Pending): Preview {
  const revision = replaces ? undefined : revisionOf(board, draft);
  const matches = new Map(revision?.matches.map((match) => [match.key, match]));
  const byId = cardsById(board);

  function earlierOf(key: string): CardNotes['earlier'] {
    const match = matches.get(key);
    const card = match && byId.get(match.id);
    if (!card) return undefined;
    const was = { title: card.title, body: oneLine(card.body, 300), after: card.after.join(', ') };
    const open = card.status === 'open' || card.status === 'attention';
    const changed = match.changed.filter((field) => open || field === 'after');
    return {
      id: card.id,
      keepsText: changed.length < match.changed.length,
      changes: changed.map((field) => ({ field, was: was[field] })),
    };
  }

  return {
    draft,
    replaces,
    notes: draft.cards.map(({ key, workflowReason, flags }) => ({
      reason: workflowReason && wordReason(workflowReason),
      flags: flags.map((flag) => ({ text: wordFlag(flag), warns: flag.kind !== 'merged' })),
      problems: draft.problems.filter((problem) => problem.key === key).map(wordProblem),
      earlier: earlierOf(key),
    })),
    revision: revision && {
      title: board.plans.find(({ id }) => id === revision.planId)?.title ?? '',
      removed: revision.removed.map((id) => ({ id, title: byId.get(id)?.title ?? '' })),
    },
  };
}

import { revisionOf } from '../../app/cards/plans';
import { wordFlag, wordProblem } from '../../app/wording/plan';
import { inert } from '../../app/wording/terminal';
import { wordReason } from '../../app/wording/workflow';
import { type Board, cardsById } from '../../core/board/board';
import type { Draft } from '../../core/plan/draft';
import { clip } from '../../core/plan/limits';
import type { Refusal } from '../../core/refusal';
import type { CardNotes, Pending, Preview } from '../../protocol/preview';

/** What the preview shows beside a draft: the notes on each card, and how it differs from a saved plan. */
export function annotationsOf(
  board: Board,
  { draft, replaces }: Pending,
): Pick<Preview, 'notes' | 'revision'> {
  const revision = replaces ? undefined : revisionOf(board, draft);
  const matches = new Map(revision?.matches.map((match) => [match.key, match]));
  const byId = cardsById(board);

  function earlierOf(key: string): CardNotes['earlier'] {
    const match = matches.get(key);
    const card = match && byId.get(match.id);
    if (!card) return undefined;
    const was = {
      title: card.title,
      body: clip(inert(card.body).replace(/\s+/g, ' ').trim(), 300),
      after: card.after.join(', '),
    };
    const open = card.status === 'open' || card.status === 'attention';
    const changed = match.changed.filter((field) => open || field === 'after');
    return {
      id: card.id,
      keepsText: changed.length < match.changed.length,
      changes: changed.map((field) => ({ field, was: was[field] })),
    };
  }

  return {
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

/** A refused edit names cards by their keys, but the preview shows their numbers. */
export function withCardNumbers(refusal: Refusal, draft: Draft): Refusal {
  const numberOf = (key: string): string => String(draft.cards.findIndex((card) => card.key === key) + 1);
  if (refusal.kind === 'cycle') return { ...refusal, loop: refusal.loop.map(numberOf) };
  if (refusal.kind === 'self-prerequisite' || refusal.kind === 'too-many-prerequisites')
    return { ...refusal, id: numberOf(refusal.id) };
  return refusal;
}

import { wordFlag, wordProblem } from '../../app/wording/plan';
import { inert } from '../../app/wording/terminal';
import { wordReason } from '../../app/wording/workflow';
import { archivedBy, changesOf } from '../../core/plan/changes';
import type { Draft, DraftCard } from '../../core/plan/draft';
import { clip } from '../../core/plan/limits';
import type { Refusal } from '../../core/refusal';
import type { CardNotes, Pending, Preview } from '../../protocol/preview';

/** What the preview shows beside a draft: the notes on each card, and how it differs from a saved plan. */
export function annotationsOf({ draft }: Pending): Pick<Preview, 'notes' | 'revision'> {
  function earlierOf(card: DraftCard): CardNotes['earlier'] {
    const { saved, keepsText = false } = card;
    if (!saved) return undefined;
    const was = {
      title: saved.title,
      body: clip(inert(saved.body).replace(/\s+/g, ' ').trim(), 300),
      after: saved.after.join(', '),
    };
    const changed = (['title', 'body', 'after'] as const).filter((field) => changesOf(card).includes(field));
    return { id: saved.id, keepsText, changes: changed.map((field) => ({ field, was: was[field] })) };
  }

  return {
    notes: draft.cards.map((card) => ({
      reason: card.workflowReason && wordReason(card.workflowReason),
      flags: card.flags.map((flag) => ({ text: wordFlag(flag), warns: flag.kind !== 'merged' })),
      problems: draft.problems.filter((problem) => problem.key === card.key).map(wordProblem),
      earlier: earlierOf(card),
    })),
    revision: draft.revision && { title: draft.revision.title, removed: archivedBy(draft) },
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

import { t } from '@vscode/l10n';
import { wordClash } from '../../app/wording/clash';
import { wordFlag, wordProblem } from '../../app/wording/plan';
import { inertLine } from '../../app/wording/terminal';
import { wordReason, wordWorkflow } from '../../app/wording/workflow';
import { archivedBy, changesOf } from '../../core/plan/changes';
import type { Draft, DraftCard } from '../../core/plan/draft';
import { clip } from '../../core/plan/limits';
import type { Refusal } from '../../core/refusal';
import type { Pending, Preview } from '../../protocol/preview';

/** A draft with what the preview shows beside it: the notes on each card, and how it differs from a saved plan. */
export const previewOf = ({ draft, replaces }: Pending): Preview => ({
  draft,
  replaces,
  notes: draft.cards.map((card) => ({
    reason: card.workflowReason && wordReason(card.workflowReason),
    flags: card.flags.map((flag) => ({ text: wordFlag(flag), warns: flag.kind !== 'merged' })),
    problems: draft.problems.filter(({ key }) => key === card.key).map(wordProblem),
    changes: wordChanges(card),
  })),
  archived: archivedBy(draft),
  clashes: (draft.revision?.clashes ?? []).map((clash) => ({
    key: clash.key,
    field: clash.field,
    chosen: clash.chosen,
    ...wordClash(clash),
  })),
});

function wordChanges(card: DraftCard): string[] {
  const { saved } = card;
  if (!saved) return [];
  const short = (text: string): string => clip(inertLine(text), 300);
  const { title, body, doneWhen, after, workflow } = saved;
  const wording = {
    title: () => t('The title was: {0}', title),
    body: () => (body ? t('The goal was: {0}', short(body)) : t('It had no goal.')),
    doneWhen: () =>
      doneWhen.length > 0
        ? t('The conditions were: {0}', short(doneWhen.join('; ')))
        : t('It had no conditions.'),
    after: () =>
      after.length > 0 ? t('It waited for: {0}', after.join(', ')) : t('It had no prerequisites.'),
    workflow: () => t('The workflow was: {0}', wordWorkflow(workflow)),
    done: () => (card.done ? t('It was not done.') : t('It was done.')),
  };
  return changesOf(card).map((field) => wording[field]());
}

/** A refused edit names cards by their keys, but the preview shows their numbers. */
export function withCardNumbers(refusal: Refusal, draft: Draft): Refusal {
  const numberOf = (key: string): string => String(draft.cards.findIndex((card) => card.key === key) + 1);
  if (refusal.kind === 'cycle') return { ...refusal, loop: refusal.loop.map(numberOf) };
  if (refusal.kind === 'self-prerequisite' || refusal.kind === 'too-many-prerequisites')
    return { ...refusal, id: numberOf(refusal.id) };
  return refusal;
}

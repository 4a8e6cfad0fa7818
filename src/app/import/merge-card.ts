import { t } from '@vscode/l10n';
import type { Board } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { type CardChanges, editCard } from '../../core/board/edits';
import { isFinished } from '../../core/board/groups';
import type { Act } from '../../core/board/journal';
import { digestOf } from '../digest-of';
import type { TaskDraft } from './drafts';
import type { Earlier } from './unrecorded';

type Outcome = 'stays' | 'arrives' | 'clash';

function compare<T>(was: T | undefined, here: T, there: T): Outcome {
  if (there === was || there === here) return 'stays';
  return here === was ? 'arrives' : 'clash';
}

/** Brings the source's new text to a card, and returns a sentence for each clash. */
export function mergeText(board: Board, card: Card, was: Earlier, draft: TaskDraft, act: Act): string[] {
  const there = draft.card;
  const title = compare(was.title, card.title, there.title);
  const body =
    was.sourceText === draft.sourceText
      ? 'stays'
      : compare(was.body, digestOf(card.body), digestOf(there.body));
  const doneWhen = compare(was.doneWhen, digestOf(card.doneWhen), digestOf(there.doneWhen));
  const changes: CardChanges = {
    ...(title === 'arrives' && { title: there.title }),
    ...(body === 'arrives' && { body: there.body }),
    ...(doneWhen === 'arrives' && { doneWhen: there.doneWhen }),
  };
  if (Object.keys(changes).length > 0) {
    // The suggestion was made from the source's text, so it holds only for a card that has that text.
    const sameText =
      (changes.title ?? card.title) === there.title && (changes.body ?? card.body) === there.body;
    const suggested = sameText && card.workflowReason && card.status === 'open' && card.runs.length === 0;
    const { workflow, workflowReason } = there;
    editCard(board, card.id, { ...changes, ...(suggested && { workflow, workflowReason }) }, act);
  }
  return [
    title === 'clash' && t('Its title here was kept. The source says "{0}".', there.title),
    body === 'clash' && t('Its body here was kept. The source has another.'),
    doneWhen === 'clash' && t('Its "Done when" here was kept. The source has another.'),
  ].filter((line) => line !== false);
}

/** Work that has begun counts as a change of status, and so does archiving or splitting by the person. */
export function compareStatus(card: Card, was: Earlier, there: Card['status']): Outcome {
  const outcome = compare(was.status, card.status, there);
  const begun = !isFinished(card) && card.runs.length > 0;
  const archivedHere = card.status === 'archived' && !card.dropped;
  return outcome === 'arrives' && (begun || archivedHere) ? 'clash' : outcome;
}

export function wordStatusClash(there: Card['status']): string {
  if (there === 'done') return t('Its status here was kept. It is done in the source.');
  return there === 'archived'
    ? t('Its status here was kept. It is cancelled in the source.')
    : t('Its status here was kept. It is open in the source.');
}

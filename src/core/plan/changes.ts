import { type Draft, type DraftCard, wordingOf } from './draft';

export type RevisedField = 'title' | 'body' | 'doneWhen' | 'after' | 'workflow' | 'done';

/** What saving will change in a card that is on the board. */
export function changesOf(card: DraftCard): RevisedField[] {
  const { saved } = card;
  if (!saved) return [];
  const same: Record<RevisedField, boolean> = {
    title: card.title === saved.title,
    body: card.body === saved.body,
    doneWhen: card.doneWhen.join('\n') === saved.doneWhen.join('\n'),
    after: wordingOf(card).after.toSorted().join() === saved.after.toSorted().join(),
    workflow: card.workflow === saved.workflow,
    done: card.done === (saved.status === 'done'),
  };
  return (Object.keys(same) as RevisedField[]).filter((field) => !same[field]);
}

/** The cards that saving will archive. */
export function archivedBy({ revision, cards }: Draft): { id: string; title: string }[] {
  const staying = new Set(cards.map(({ saved }) => saved?.id));
  return revision?.open.filter(({ id }) => !staying.has(id)) ?? [];
}

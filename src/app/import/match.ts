import type { Card } from '../../core/board/card';
import type { TaskDraft } from './drafts';
import type { Earlier } from './unrecorded';

type Name = Pick<Earlier, 'key' | 'title' | 'sourceText'>;

const nameOf = ({ task, card, sourceText }: TaskDraft): Name => ({
  key: task.id,
  title: card.title,
  sourceText,
});
const idAndTitle = ({ key, title }: Name): string => `${key}\n${title}`;

/** Picks the earlier tasks of `source`. Another source is the same one, moved, if most of its tasks are in this. */
export function tasksOfSource(
  all: readonly Earlier[],
  drafts: readonly TaskDraft[],
  source: string,
  cards: ReadonlyMap<string, Card>,
): Earlier[] {
  const names = new Set(drafts.map(nameOf).map(idAndTitle));
  const lead = new Map<string, number>();
  for (const task of all.filter(({ removed }) => !removed)) {
    const vote = names.has(idAndTitle(earlierName(task, cards))) ? 1 : -1;
    lead.set(task.source, (lead.get(task.source) ?? 0) + vote);
  }
  return all.filter((task) => task.source === source || (lead.get(task.source) ?? 0) > 0);
}

const earlierName = (task: Earlier, cards: ReadonlyMap<string, Card>): Name => ({
  ...task,
  title: task.title ?? cards.get(task.card)?.title,
});

/** Pairs tasks with their earlier selves, surest first. Both tools renumber tasks and give old ids out again. */
export function matchTasks(
  earlier: readonly Earlier[],
  drafts: readonly TaskDraft[],
  cards: ReadonlyMap<string, Card>,
): Map<TaskDraft, Earlier> {
  const matches = new Map<TaskDraft, Earlier>();
  const untaken = new Set(earlier);
  const pairsBy = (markOf: (name: Name) => string): [TaskDraft, Earlier][] => {
    const marked = new Map<string, Earlier[]>();
    for (const task of [...untaken].reverse()) {
      const mark = markOf(earlierName(task, cards));
      if (!marked.get(mark)?.push(task)) marked.set(mark, [task]);
    }
    return drafts.flatMap((draft) => {
      const task = !matches.has(draft) && marked.get(markOf(nameOf(draft)))?.pop();
      return task ? [[draft, task]] : [];
    });
  };
  const take = (pairs: [TaskDraft, Earlier][]): void => {
    for (const [draft, task] of pairs) {
      matches.set(draft, task);
      untaken.delete(task);
    }
  };
  take(pairsBy(idAndTitle));
  take(pairsBy(({ title, sourceText }) => `${title}\n${sourceText}`));

  // Only the id is left. New text under the id of a closed or deleted card is new work, which that card would hide.
  const sameText = ([draft, task]: [TaskDraft, Earlier]): boolean =>
    task.sourceText === undefined
      ? cards.get(task.card)?.body === draft.card.body || !task.title
      : task.sourceText === draft.sourceText;
  const notBegun = (card: Card | undefined): boolean => card?.status === 'open' && card.runs.length === 0;
  for (const task of untaken) if (task.removed) untaken.delete(task);
  const renamed = pairsBy(({ key }) => key).filter(
    (pair) => sameText(pair) || notBegun(cards.get(pair[1].card)),
  );
  // When most titles differ, a new plan has been written over the old one and only reuses its ids.
  const isNewPlan = renamed.length > Math.max(matches.size, 1);
  take(isNewPlan ? renamed.filter((pair) => sameText(pair) && pair[0].task.sourceText !== '') : renamed);
  return matches;
}

import type { Board } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import type { ImportedTask } from '../../core/board/imported-task';
import { digestOf } from '../digest-of';
import type { TaskDraft } from './drafts';
import { matchTasks, tasksOfSource } from './match';
import { matchIssues } from './merge-issues';
import { type Earlier, unrecordedTasks } from './unrecorded';

/** A task in the source now, with its card's id and what the source said before. */
export interface Pair {
  draft: TaskDraft;
  id: string;
  after: string[];
  was?: Earlier;
}

/** What the source last said of these tasks, and of those that it no longer has. */
export function recall(
  board: Board,
  drafts: readonly TaskDraft[],
  source: string,
  cards: ReadonlyMap<string, Card>,
): { earlier: Earlier[]; matches: Map<TaskDraft, Earlier> } {
  const all = [...(board.imported ?? []), ...unrecordedTasks(board)];
  if (drafts.some(({ task }) => task.issue)) {
    const matches = matchIssues(
      all.filter((task) => task.source === source),
      drafts,
    );
    return { earlier: [...matches.values()], matches };
  }
  const earlier = tasksOfSource(all, drafts, source, cards);
  return { earlier, matches: matchTasks(earlier, drafts, cards) };
}

export function recordOf({ draft, id, after, was }: Pair, source: string): ImportedTask {
  const { title, body, doneWhen, status, paused } = draft.card;
  return {
    source,
    key: draft.task.id,
    card: id,
    title,
    // The card keeps its body in the language in which it arrived.
    body: (was?.sourceText === draft.sourceText && was.body) || digestOf(body),
    sourceText: draft.sourceText,
    doneWhen: digestOf(doneWhen),
    after,
    status,
    // A finished task says nothing about pausing.
    paused: status === 'open' ? paused : (was?.paused ?? false),
  };
}

export function removedRecordOf(
  was: Earlier,
  source: string,
  cards: ReadonlyMap<string, Card>,
): ImportedTask {
  const {
    key,
    card,
    body = '',
    sourceText = '',
    doneWhen = '',
    after = [],
    status = 'open',
    paused = false,
  } = was;
  const title = was.title ?? cards.get(card)?.title ?? '';
  return { source, key, card, title, body, sourceText, doneWhen, after, status, paused, removed: true };
}

import { t } from '@vscode/l10n';
import type { Board } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { addCards, LIMITS, type NewCard } from '../../core/board/edits';
import type { Act } from '../../core/board/journal';
import { MOST_PREREQUISITES } from '../../core/board/prerequisites';
import { firstOfEach, dropInvalidLinks } from './links';
import { paragraphs, type Task } from './task';

export interface Imported {
  /** The cards that were added. */
  cards: Card[];
  /** How many tasks had a card already. */
  known: number;
  /** Lists the prerequisites that could not be kept, with one line for each card and cause. */
  problems: { id: string; message: string }[];
}

export type Incoming = Omit<Task, 'parent'> & Omit<NewCard, 'origin'>;

interface Node {
  task: Incoming;
  /** The id of the task's card if it has one, and otherwise its key in the batch. */
  key: string;
  isNew: boolean;
  finished: boolean;
  after: Node[];
  lost: Partial<Record<'unknown' | 'cycle' | 'too-many', string[]>>;
}

/** Adds the tasks that have no card yet. One that loses a prerequisite is paused, and its body says why. */
export function mergeTasks(board: Board, tasks: readonly Incoming[], source: string, act: Act): Imported {
  const earlier = earlierCards(board, tasks, source);
  const nodes = tasks.map((task, index): Node => {
    const card = earlier.get(task);
    const { status } = card ?? task;
    const finished = status === 'done' || status === 'archived';
    return { task, key: card?.id ?? `#${index}`, isNew: !card, finished, after: [], lost: {} };
  });
  const byId = firstOfEach(nodes, ({ task }) => task.id);
  const fresh = nodes.filter(({ isNew }) => isNew);
  for (const node of fresh) {
    for (const id of new Set(node.task.after)) {
      const prerequisite = byId.get(id);
      if (prerequisite) node.after.push(prerequisite);
      else (node.lost.unknown ??= []).push(id);
    }
  }
  for (const { kind, from, to } of dropInvalidLinks(fresh)) (from.lost[kind] ??= []).push(to.task.id);

  const news = fresh.map((node) => newCard(node, source, byId));
  const cards = addCards(board, news, act);
  const problems = fresh.flatMap((node, index) =>
    wordLosses(node).map((message) => ({ id: cards[index]?.id ?? '', message })),
  );
  return { cards, known: tasks.length - cards.length, problems };
}

/**
 * A task matches a card that has the same source id and either the same title (the file may have moved) or the same
 * source (the task may have been renamed). Each card matches once, since an id may have been reused.
 */
function earlierCards(board: Board, tasks: readonly Incoming[], source: string): Map<Incoming, Card> {
  const untaken = new Set(board.cards);
  const match = (
    among: readonly Incoming[],
    markOf: (id: string, title: string) => string,
    idsOf: (card: Card) => string[],
  ): [Incoming, Card][] => {
    const marked = new Map<string, Card[]>();
    for (const card of [...untaken].reverse()) {
      for (const mark of idsOf(card).map((id) => markOf(id, card.title))) {
        if (!marked.get(mark)?.push(card)) marked.set(mark, [card]);
      }
    }
    return among.flatMap((task) => {
      const card = marked.get(markOf(task.id, titleOf(task)))?.pop();
      return card && untaken.delete(card) ? [[task, card]] : [];
    });
  };
  const same = new Map(
    match(
      tasks,
      (id, title) => `${id}\n${title}`,
      ({ id, origin }) => (origin.kind === 'import' && origin.key !== id ? [origin.key, id] : [id]),
    ),
  );
  const renamed = match(
    tasks.filter((task) => !same.has(task)),
    (id) => id,
    ({ origin }) => (origin.kind === 'import' && origin.source === source ? [origin.key] : []),
  );
  // When most titles differ, a new plan has been written over the old one and only reuses its ids.
  return renamed.length > Math.max(same.size, 1) ? same : new Map([...same, ...renamed]);
}

const titleOf = ({ title, id }: Task): string =>
  (title.replace(/[\r\n]+/g, ' ').trim() || id).slice(0, LIMITS.title).trim();

function newCard(node: Node, source: string, byId: ReadonlyMap<string, Node>): NewCard {
  const { id, ...fields } = node.task;
  const losses = wordLosses(node);
  return {
    ...fields,
    key: node.key,
    title: titleOf(node.task),
    body: paragraphs(fields.title.length > LIMITS.title ? fields.title : '', fields.body, ...losses),
    after: node.after.map(({ key }) => key),
    inferred: fields.inferred?.flatMap((each) => byId.get(each)?.key ?? []),
    paused: !node.finished && (fields.paused || losses.length > 0),
    origin: { kind: 'import', source, key: id },
  };
}

function wordLosses({ lost }: Node): string[] {
  const list = (ids: string[]): string => (ids.length > 200 ? [...ids.slice(0, 200), '…'] : ids).join(', ');
  return [
    lost.unknown && t('Not linked to {0}: the imported tasks have no such id.', list(lost.unknown)),
    lost.cycle && t('Not linked to {0}: that would make a loop.', list(lost.cycle)),
    lost['too-many'] &&
      t(
        'Not linked to {0}: a card has at most {1} prerequisites.',
        list(lost['too-many']),
        MOST_PREREQUISITES,
      ),
  ].filter((line) => line !== undefined);
}

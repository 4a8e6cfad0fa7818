import { t } from '@vscode/l10n';
import type { Card } from '../../core/board/card';
import { LIMITS, type NewCard } from '../../core/board/edits';
import { MOST_PREREQUISITES } from '../../core/board/prerequisites';
import { digestOf } from '../digest-of';
import { dropInvalidLinks, firstOfEach } from './links';
import { paragraphs, type Task } from './task';

export type Incoming = Omit<Task, 'parent'> & Omit<NewCard, 'origin'>;

/** The card that a task would be on an empty board. It depends on the source alone. */
export interface TaskDraft {
  task: Incoming;
  card: Omit<NewCard, 'origin'> & Pick<Card, 'body' | 'doneWhen' | 'status' | 'paused'>;
  after: TaskDraft[];
  /** A digest that changes when the source changes the body. */
  sourceText: string;
  losses: string[];
}

type Lost = Partial<Record<'unknown' | 'outside' | 'cycle' | 'too-many', string[]>>;

interface Node {
  task: Incoming;
  finished: boolean;
  after: Node[];
  lost: Lost;
}

/** A task that loses a prerequisite is paused, and its body says why. */
export function draftsOf(tasks: readonly Incoming[]): TaskDraft[] {
  const nodes = tasks.map((task): Node => {
    return { task, finished: task.status === 'done' || task.status === 'archived', after: [], lost: {} };
  });
  const byId = firstOfEach(nodes, ({ task }) => task.id);
  for (const node of nodes) {
    if (node.task.issue?.outside.length) node.lost.outside = node.task.issue.outside;
    for (const id of new Set(node.task.after)) {
      const prerequisite = byId.get(id);
      if (prerequisite) node.after.push(prerequisite);
      else (node.lost.unknown ??= []).push(id);
    }
  }
  for (const { kind, from, to } of dropInvalidLinks(inFixedOrder(nodes)))
    (from.lost[kind] ??= []).push(to.task.id);
  const drafts = new Map(nodes.map((node) => [node, draftOf(node)]));
  for (const [node, draft] of drafts) draft.after = node.after.flatMap((each) => drafts.get(each) ?? []);
  return [...drafts.values()];
}

/** Issues come in the order of the request, and a loop must lose the same link whatever was asked for. */
function inFixedOrder(nodes: readonly Node[]): readonly Node[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return nodes[0]?.task.issue ? nodes.toSorted((a, b) => compare(a.task.id, b.task.id)) : nodes;
}

/** The text is tidied as the board would tidy it, so that a card which nobody edited equals its draft. */
function draftOf({ task, finished, lost }: Node): TaskDraft {
  const { id, sourceText, issue, ...fields } = task;
  const losses = wordLosses(lost);
  const longTitle = task.title.length > LIMITS.title ? task.title : '';
  const withUnixLines = (...texts: string[]): string => paragraphs(...texts).replace(/\r\n?/g, '\n');
  return {
    task,
    card: {
      ...fields,
      ...(issue?.untrusted && { unapproved: true }),
      title: (task.title.replace(/[\r\n]+/g, ' ').trim() || id).slice(0, LIMITS.title).trim(),
      body: withUnixLines(longTitle, task.body, ...losses),
      doneWhen: task.doneWhen.map((condition) => condition.trim()).filter(Boolean),
      after: [],
      paused: !finished && (task.paused || losses.length > 0),
    },
    after: [],
    sourceText: digestOf([withUnixLines(longTitle, sourceText), lost]),
    losses,
  };
}

export function wordLosses(lost: Lost): string[] {
  const list = (ids: string[]): string => (ids.length > 200 ? [...ids.slice(0, 200), '…'] : ids).join(', ');
  return [
    lost.unknown && t('Not linked to {0}: the imported tasks have no such id.', list(lost.unknown)),
    lost.outside &&
      t(
        'It is blocked by {0}, which is open and has no card. Import that too, or resume this card.',
        list(lost.outside),
      ),
    lost.cycle && t('Not linked to {0}: that would make a loop.', list(lost.cycle)),
    lost['too-many'] &&
      t(
        'Not linked to {0}: a card has at most {1} prerequisites.',
        list(lost['too-many']),
        MOST_PREREQUISITES,
      ),
  ].filter((line) => line !== undefined);
}

import * as z from 'zod';
import { LIMITS } from '../board/edits';
import { findLoop, MOST_PREREQUISITES } from '../board/prerequisites';
import { refuse } from '../refusal';
import type { Draft, DraftCard, DraftLink } from './draft';
import { inferredLink } from './prerequisites/graph';
import { linesOf } from './cards/leftovers';
import { MAX_TASKS } from './limits';
import { isMerged, mergeCards, mergedCards, withCards, type Merger } from './cards/merge';

const key = z.string();

/** What the preview can do to a draft. In `link` and `unlink`, the card `key` waits for the card `after`. */
export const DraftEdit = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('rename'), key, title: z.string() }),
  z.object({ kind: z.literal('workflow'), key, workflow: z.string().min(1) }),
  z.object({ kind: z.literal('merge'), keys: z.array(key).min(2) }),
  z.object({ kind: z.literal('split'), key }),
  z.object({ kind: z.literal('drop'), key }),
  z.object({ kind: z.literal('link'), key, after: key }),
  z.object({ kind: z.literal('unlink'), key, after: key }),
]);
export type DraftEdit = z.infer<typeof DraftEdit>;

export function editDraft(draft: Draft, edit: DraftEdit): Draft {
  if (edit.kind === 'merge') return merge(draft, edit.keys);
  const card = cardOf(draft, edit.key);
  switch (edit.kind) {
    case 'rename':
      return change(draft, { ...card, title: checkedTitle(edit.title) });
    case 'workflow':
      return change(draft, { ...card, workflow: edit.workflow, workflowReason: undefined });
    case 'split':
      return split(draft, card);
    case 'drop':
      return drop(draft, card);
    case 'link':
      return link(draft, card, cardOf(draft, edit.after).key);
    case 'unlink':
      return change(draft, { ...card, links: card.links.filter((link) => link.key !== edit.after) });
  }
}

const cardOf = (draft: Draft, key: string): DraftCard =>
  draft.cards.find((card) => card.key === key) ?? refuse({ kind: 'unknown-card', id: key });

const change = (draft: Draft, changed: DraftCard): Draft => ({
  ...draft,
  cards: draft.cards.map((card) => (card.key === changed.key ? changed : card)),
});

function checkedTitle(typed: string): string {
  const title = typed.replace(/\s+/g, ' ').trim();
  if (title === '') refuse({ kind: 'empty-title' });
  if (title.length > LIMITS.title) refuse({ kind: 'too-long', field: 'title', limit: LIMITS.title });
  return title;
}

/** Refuses if the card waits, through any others, for itself. */
function refuseLoop(cards: DraftCard[], start: string): void {
  const nodes = new Map(
    cards.map(({ key, links }) => [key, { id: key, after: links.map((link) => link.key) }]),
  );
  const loop = findLoop([nodes.get(start) ?? { id: start, after: [] }], nodes);
  if (loop) refuse({ kind: 'cycle', loop });
}

function link(draft: Draft, card: DraftCard, after: string): Draft {
  if (after === card.key) refuse({ kind: 'self-prerequisite', id: after });
  const links = [
    ...card.links.filter((link) => link.key !== after),
    { key: after, inferred: false, evidence: '' },
  ];
  if (links.length > MOST_PREREQUISITES) {
    refuse({ kind: 'too-many-prerequisites', id: card.key, limit: MOST_PREREQUISITES });
  }
  const linked = change(draft, { ...card, links });
  refuseLoop(linked.cards, card.key);
  return linked;
}

function merge(draft: Draft, keys: string[]): Draft {
  const chosen = new Set(keys.map((key) => cardOf(draft, key)));
  const [first, ...rest] = draft.cards.filter((card) => chosen.has(card));
  if (!first || rest.length === 0) return draft;
  const mergers: Merger[] = [{ cards: [first, ...rest] }];
  refuseLoop(mergedCards(draft.cards, mergers), first.key);
  return mergeCards(draft, mergers);
}

const relinked = (cards: DraftCard[], key: string, replace: (link: DraftLink) => DraftLink[]): DraftCard[] =>
  cards.map((card) => ({
    ...card,
    links: card.links.flatMap((link) => (link.key === key ? replace(link) : link)),
  }));

/** Cards that waited for the dropped card now wait for its prerequisites. */
function drop(draft: Draft, dropped: DraftCard): Draft {
  const others = draft.cards.filter((card) => card !== dropped);
  const bridge = (link: DraftLink): DraftLink[] =>
    dropped.links.map((before) => (link.inferred ? inferredLink(before.key) : before));
  return withCards(draft, relinked(others, dropped.key, bridge));
}

/** The steps replace the card and run one after another. The last one takes the card's done-when conditions. */
function split(draft: Draft, card: DraftCard): Draft {
  if (card.steps.length < 2) refuse({ kind: 'no-sub-steps', title: card.title });
  if (draft.cards.length + card.steps.length - 1 > MAX_TASKS)
    refuse({ kind: 'plan-too-many-tasks', limit: MAX_TASKS });
  const keyAt = (index: number): string =>
    index === 0 ? card.key : `${card.key}.${card.steps[index]?.lines[0]}.${index}`;
  const last = card.steps.length - 1;
  const context = isMerged(card) ? '' : contextOf(draft.text, card);
  const parts = card.steps.map((step, index) => ({
    ...card,
    ...step,
    key: keyAt(index),
    body: [step.body, context].filter(Boolean).join('\n\n'),
    doneWhen:
      index === last && !isMerged(card) ? [...new Set([...step.doneWhen, ...card.doneWhen])] : step.doneWhen,
    done: step.done || card.done,
    links: index === 0 ? card.links : [inferredLink(keyAt(index - 1))],
    steps: [],
    flags: [],
  }));
  const cards = relinked(draft.cards, card.key, (link) => [{ ...link, key: keyAt(last) }]);
  return withCards(
    draft,
    cards.flatMap((other) => (other.key === card.key ? parts : other)),
  );
}

/** Quotes the card's title and the text outside its steps, because a step alone may not say what it belongs to. */
function contextOf(text: string, card: DraftCard): string {
  const [first, last] = card.lines;
  const inStep = (line: number): boolean =>
    card.steps.some(({ lines }) => lines[0] <= line && line <= lines[1]);
  const shared = linesOf(text)
    .slice(first, last)
    .map((line) => line.trim())
    .filter((line, index) => line !== '' && !inStep(first + index + 1))
    .filter((line) => !card.doneWhen.some((condition) => line.endsWith(condition)));
  return [card.title, ...shared].map((line) => `> ${line}`).join('\n');
}

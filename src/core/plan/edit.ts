import * as z from 'zod';
import { LIMITS } from '../board/edits';
import { findLoop, MOST_PREREQUISITES } from '../board/prerequisites';
import { refuse } from '../refusal';
import { Clash, type Draft, type DraftCard, type DraftLink, passagesOf, wordingOf } from './draft';
import { inferredLink } from './prerequisites/graph';
import { withSteps } from './cards/steps';
import { MAX_TASKS } from './limits';
import { mergeCards, mergedCards, withCards, type Merger } from './cards/merge';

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
  z.object({ kind: z.literal('choose'), key, field: Clash.shape.field, side: Clash.shape.chosen }),
]);
export type DraftEdit = z.infer<typeof DraftEdit>;

export function editDraft(draft: Draft, edit: DraftEdit): Draft {
  if (edit.kind === 'merge') return merge(draft, edit.keys);
  if (edit.kind === 'choose') return choose(draft, edit);
  const card = cardOf(draft, edit.key);
  switch (edit.kind) {
    case 'rename':
      return change(draft, { ...card, title: checkedTitle(edit.title) });
    case 'workflow':
      return change(draft, { ...card, workflow: edit.workflow, workflowReason: undefined });
    case 'split':
      return split(draft, unstarted(card));
    case 'drop':
      return drop(draft, unstarted(card));
    case 'link':
      return link(draft, card, cardOf(draft, edit.after).key);
    case 'unlink':
      return change(draft, {
        ...card,
        links: card.links.filter((link) => link.key !== edit.after),
        outside: card.outside?.filter((id) => id !== edit.after),
      });
  }
}

const cardOf = (draft: Draft, key: string): DraftCard =>
  draft.cards.find((card) => card.key === key) ?? refuse({ kind: 'unknown-card', id: key });

/** The first edit of a card records what the text said, so that a revision can tell the two apart. */
const change = (draft: Draft, changed: DraftCard): Draft => ({
  ...draft,
  cards: draft.cards.map((card) =>
    card.key === changed.key ? { ...changed, planned: card.planned ?? wordingOf(card) } : card,
  ),
});

/** A saved card on which work has begun cannot be replaced by others. */
function unstarted(card: DraftCard): DraftCard {
  const { saved } = card;
  if (saved && saved.status !== 'open')
    refuse({ kind: 'not-ready', id: saved.id, group: saved.status, waitingFor: [] });
  return card;
}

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
  if (links.length + (card.outside?.length ?? 0) > MOST_PREREQUISITES) {
    refuse({ kind: 'too-many-prerequisites', id: card.key, limit: MOST_PREREQUISITES });
  }
  const linked = change(draft, { ...card, links });
  refuseLoop(linked.cards, card.key);
  return linked;
}

function merge(draft: Draft, keys: string[]): Draft {
  const chosen = new Set(keys.map((key) => unstarted(cardOf(draft, key))));
  const [first, ...rest] = draft.cards.filter((card) => chosen.has(card));
  if (!first || rest.length === 0) return draft;
  const mergers: Merger[] = [{ cards: [first, ...rest] }];
  refuseLoop(mergedCards(draft.cards, mergers), first.key);
  return mergeCards(draft, mergers);
}

/** Cards that waited for the dropped card now wait for its prerequisites. */
function drop(draft: Draft, dropped: DraftCard): Draft {
  const bridge = (link: DraftLink): DraftLink[] =>
    link.key === dropped.key
      ? dropped.links.map((before) => (link.inferred ? inferredLink(before.key) : before))
      : [link];
  const others = draft.cards
    .filter((card) => card !== dropped)
    .map((card) =>
      card.links.some(({ key }) => key === dropped.key)
        ? {
            ...card,
            links: card.links.flatMap(bridge),
            outside: dropped.outside
              ? [...new Set([...(card.outside ?? []), ...dropped.outside])]
              : card.outside,
          }
        : card,
    );
  return withCards({ ...draft, dropped: [...(draft.dropped ?? []), ...passagesOf(dropped)] }, others);
}

function split(draft: Draft, card: DraftCard): Draft {
  if (card.steps.length < 2) refuse({ kind: 'no-sub-steps', title: card.title });
  if (draft.cards.length + card.steps.length - 1 > MAX_TASKS)
    refuse({ kind: 'plan-too-many-tasks', limit: MAX_TASKS });
  return withCards(
    draft,
    withSteps(draft, (other) => other === card),
  );
}

/** Settles a clash. It can be settled again the other way. */
function choose(draft: Draft, { key, field, side }: Extract<DraftEdit, { kind: 'choose' }>): Draft {
  const { revision } = draft;
  const clash = revision?.clashes.find((each) => each.key === key && each.field === field);
  if (!revision || !clash) return refuse({ kind: 'unknown-card', id: key });
  const clashes = revision.clashes.map((each) => (each === clash ? { ...each, chosen: side } : each));
  const chosen = { ...draft, revision: { ...revision, clashes } };
  if (field === 'title' || field === 'body')
    return change(chosen, { ...cardOf(draft, key), [field]: clash[side] });
  const present = draft.cards.find((card) => card.key === key);
  const wanted = (field === 'dropped') === (side === 'plan');
  if (!wanted) return present ? drop(chosen, present) : chosen;
  if (present || !clash.card) return chosen;
  const keys = new Set(draft.cards.map((card) => card.key));
  const card = { ...clash.card, links: clash.card.links.filter((link) => keys.has(link.key)) };
  return withCards(
    chosen,
    [...draft.cards, card].sort((a, b) => a.lines[0] - b.lines[0]),
  );
}

import type { Draft, DraftCard } from '../plan/draft';
import { refuse } from '../refusal';
import { type Board, cardsById, type Plan } from './board';
import { asPlanned, type Card, type Planned } from './card';
import { addCards, editCard, idsOf, type NewCard } from './edits';
import { isFinished } from './groups';
import { type Act, record } from './journal';
import { checkPrerequisites } from './prerequisites';

export const cardsOfPlan = (board: Board, planId: string): Card[] =>
  board.cards.filter(({ origin }) => origin.kind === 'plan' && origin.id === planId && origin.lines);

/** A plan lasts as long as a card that came from it, or asks about it. */
export function dropUnusedPlans(board: Board): void {
  const used = new Set(board.cards.map(({ origin }) => origin.kind === 'plan' && origin.id));
  board.plans = board.plans.filter(({ id }) => used.has(id));
}

/** What saving a plan did, and all that is needed to take it back. */
export interface SavedPlan {
  planId: string;
  /** In the draft's order. */
  cards: Card[];
  added: string[];
  before: { plan?: Plan; cards: Card[] };
}

/**
 * Saves a draft as the plan `planId`. `kept` maps draft keys to the cards that an earlier version made: they
 * keep their id, status and pause, and the person's edits to whatever the plan has not changed. Cards that the
 * plan no longer has are archived until it has them again, unless work has begun.
 */
export function savePlan(
  board: Board,
  draft: Draft,
  planId: string,
  kept: ReadonlyMap<string, string>,
  act: Act,
): SavedPlan {
  const earlier = cardsOfPlan(board, planId);
  const before = structuredClone({ plan: board.plans.find(({ id }) => id === planId), cards: earlier });
  board.plans = board.plans.filter(({ id }) => id !== planId);
  board.plans.push({ id: planId, title: draft.title, invariants: draft.invariants, context: draft.context });

  const fresh = draft.cards.filter(({ key }) => !kept.has(key));
  const added = addCards(
    board,
    fresh.map((card) => newCard(card, planId)),
    act,
  );
  const idOfKey = new Map([...kept, ...fresh.map(({ key }, index) => [key, added[index]?.id] as const)]);
  const idsFor = (links: DraftCard['links']): string[] => links.flatMap(({ key }) => idOfKey.get(key) ?? []);
  const byId = cardsById(board);
  const inPlan = new Set(idsOf(earlier));

  const cards = draft.cards.flatMap((drafted) => {
    const card = byId.get(idOfKey.get(drafted.key) ?? '');
    if (!card) return [];
    const edited = !!card.planned;
    const was = asPlanned(card);
    const { title, body, doneWhen } = drafted;
    const after = idsFor(drafted.links);
    if (kept.has(drafted.key)) revise(board, card, was, drafted, act);
    // Links that the person made or removed, and links to cards outside the plan, are not the plan's to change.
    const own = card.after.filter((id) => byId.has(id) && !(inPlan.has(id) && was.after.includes(id)));
    const removed = was.after.filter((id) => !card.after.includes(id));
    card.after = [...new Set([...own, ...after.filter((id) => !removed.includes(id))])];
    card.inferred = idsFor(drafted.links.filter((link) => link.inferred)).filter((id) =>
      card.after.includes(id),
    );
    card.planned = edited ? { title, body, doneWhen, after } : undefined;
    card.origin = { kind: 'plan', id: planId, lines: drafted.lines };
    return card;
  });
  checkPrerequisites(cards, byId);

  const staying = new Set(cards);
  const dropped = earlier.filter((card) => !staying.has(card) && card.status === 'open');
  for (const card of dropped) Object.assign(card, { status: 'archived', dropped: true });
  if (dropped.length > 0) record(board, act, 'archived', idsOf(dropped));
  return { planId, cards, added: idsOf(added), before };
}

function newCard(card: DraftCard, planId: string): NewCard {
  const { title, body, doneWhen, workflow, workflowReason } = card;
  const status = card.done ? 'done' : 'open';
  return { title, body, doneWhen, workflow, workflowReason, status, origin: { kind: 'plan', id: planId } };
}

function revise(board: Board, card: Card, was: Planned, drafted: DraftCard, act: Act): void {
  if (card.dropped) {
    Object.assign(card, { status: 'open', dropped: undefined });
    record(board, act, 'reopened', [card.id]);
  }
  if (isFinished(card) || card.status === 'running') return;
  const { workflow, workflowReason } = drafted;
  const title = drafted.title === was.title ? undefined : drafted.title;
  const body = drafted.body === was.body ? undefined : drafted.body;
  const doneWhen = drafted.doneWhen.join('\n') === was.doneWhen.join('\n') ? undefined : drafted.doneWhen;
  const ownChoiceStands = !card.workflowReason && workflowReason;
  editCard(
    board,
    card.id,
    { title, body, doneWhen, ...(!ownChoiceStands && { workflow, workflowReason }) },
    act,
  );
  if (drafted.done) card.status = 'done';
}

/** Takes a save back. Refused once an agent has worked on one of its new cards. */
export function undoPlan(board: Board, saved: SavedPlan, act: Act): void {
  const added = new Set(saved.added);
  const begun = board.cards.find((card) => added.has(card.id) && card.runs.length > 0);
  if (begun) refuse({ kind: 'already-begun', id: begun.id });
  const earlier = new Map(saved.before.cards.map((card) => [card.id, card]));
  board.cards = board.cards.filter((card) => !added.has(card.id));
  for (const card of board.cards) {
    const old = earlier.get(card.id);
    if (!old) continue;
    const untouched = card.runs.length === old.runs.length && card.status !== 'running';
    Object.assign(
      card,
      untouched
        ? { ...old, paused: card.paused, dropped: old.dropped }
        : { after: old.after, inferred: old.inferred },
      { planned: old.planned },
    );
  }
  checkPrerequisites(
    cardsOfPlan(board, saved.planId),
    cardsById(board),
    saved.before.cards.flatMap((card) => card.after),
  );
  board.plans = board.plans.filter(({ id }) => id !== saved.planId).concat(saved.before.plan ?? []);
  record(board, act, 'deleted', saved.added);
}

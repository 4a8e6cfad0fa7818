import { mergeLists } from '../plan/revision/lists';
import { refuse } from '../refusal';
import { type Board, cardsById, type Plan } from './board';
import { asPlanned, type Card, setPlanned } from './card';
import { idsOf } from './edits';
import { type Act, record } from './journal';
import { checkPrerequisites } from './prerequisites';

/** All that is needed to take the saving of a plan back: what it changed, as it was before and after. */
export interface Undoable {
  planId: string;
  added: string[];
  before: { plan?: Plan; cards: Card[] };
  after: { plan?: Plan; cards: Card[] };
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const planOf = (board: Board, planId: string): Plan | undefined =>
  board.plans.find(({ id }) => id === planId);
const differences = (a: Card, b: Card): (keyof Card)[] =>
  (Object.keys({ ...a, ...b }) as (keyof Card)[]).filter((field) => !same(a[field], b[field]));

export function undoably<Result>(board: Board, planId: string, save: () => Result): Result & Undoable {
  const plan = structuredClone(planOf(board, planId));
  const earlier = new Map(board.cards.map((card) => [card.id, { ...card }]));
  const result = save();
  const changed = board.cards.filter((card) => {
    const old = earlier.get(card.id);
    return (
      !old ||
      Object.entries(card).some(([field, value]) => {
        const was = old[field as keyof Card];
        return value !== was && !same(value, was);
      })
    );
  });
  return {
    ...result,
    planId,
    added: idsOf(changed).filter((id) => !earlier.has(id)),
    before: structuredClone({ plan, cards: changed.flatMap(({ id }) => earlier.get(id) ?? []) }),
    after: structuredClone({ plan: planOf(board, planId), cards: changed }),
  };
}

/** These only say where a card stands in its plan's text, or follow from other fields. */
const BOOKKEEPING = new Set<keyof Card>(['origin', 'passages', 'planned', 'inferred', 'reasons', 'obstacle']);

/** The cards with a later change that taking the save back would undo, or that rests on it. */
function laterChanges(board: Board, saved: Undoable): string[] {
  const [before, after] = [saved.before, saved.after].map(
    ({ cards }) => new Map(cards.map((card) => [card.id, card])),
  );
  const added = new Set(saved.added);
  const revised = planOf(board, saved.planId)?.digest !== saved.after.plan?.digest;
  const changed = board.cards.filter((card) => {
    const [old, left] = [before?.get(card.id), after?.get(card.id)];
    if (revised && card.origin.kind === 'plan' && card.origin.id === saved.planId) return true;
    if (card.after.some((id) => added.has(id) && !left?.after.includes(id))) return true;
    if (!left) return false;
    const since = differences(left, card).filter((field) => !BOOKKEEPING.has(field));
    if (!old) return since.length > 0;
    const bySave = differences(old, left).filter((field) => !BOOKKEEPING.has(field));
    return bySave.length > 0 && since.some((field) => field === 'status' || bySave.includes(field));
  });
  return idsOf(changed);
}

/** Takes one save back, and nothing else. Without `force`, it refuses if later changes depend on that save. */
export function undoPlan(board: Board, saved: Undoable, act: Act, force = false): void {
  const added = new Set(saved.added);
  const begun = board.cards.find((card) => added.has(card.id) && card.runs.length > 0);
  if (begun) refuse({ kind: 'already-begun', id: begun.id });
  const ids = force ? [] : laterChanges(board, saved);
  if (ids.length > 0) refuse({ kind: 'later-changes', ids });

  board.cards = board.cards.filter((card) => !added.has(card.id));
  const byId = cardsById(board);
  const after = new Map(saved.after.cards.map((card) => [card.id, card]));
  const restored = saved.before.cards.flatMap((old) => {
    const [card, left] = [byId.get(old.id), after.get(old.id)];
    if (!card || !left) return [];
    const sameStatus = card.status === left.status;
    for (const field of differences(old, left)) {
      if ((field === 'after' || field === 'doneWhen') && !same(card[field], left[field]))
        card[field] = mergeLists(left[field], card[field], old[field]);
      // Work that has been started or finished since stays so.
      else if ((field !== 'status' && field !== 'dropped') || sameStatus)
        Object.assign(card, { [field]: old[field] });
    }
    if (card.planned ?? left.planned) setPlanned(card, asPlanned(old));
    return card;
  });
  for (const card of board.cards) {
    card.after = card.after.filter((id) => !added.has(id));
    card.inferred = card.inferred.filter((id) => card.after.includes(id));
  }
  checkPrerequisites(
    restored,
    byId,
    restored.flatMap((card) => card.after),
  );
  board.plans = board.plans.flatMap((plan) => (plan.id === saved.planId ? (saved.before.plan ?? []) : plan));
  if (added.size > 0) record(board, act, 'deleted', saved.added);
  if (restored.length > 0) record(board, act, 'edited', idsOf(restored));
}

import { archivedBy } from '../plan/changes';
import { type Draft, type DraftCard, passagesOf, wordingOf } from '../plan/draft';
import { digestOf } from '../plan/revision/digest';
import { mergeLists } from '../plan/revision/lists';
import { refuse } from '../refusal';
import { type Board, cardsById, type Plan } from './board';
import { type Card, setPlanned } from './card';
import { addCards, editCard, idsOf, type NewCard } from './edits';
import { type Act, record } from './journal';
import { checkPrerequisites } from './prerequisites';
import { type Undoable, undoably } from './undo';

export const cardsOfPlan = (board: Board, planId: string): Card[] =>
  board.cards.filter(({ origin }) => origin.kind === 'plan' && origin.id === planId && origin.lines);

/** A plan lasts as long as a card that came from it, or asks about it. */
export function dropUnusedPlans(board: Board): void {
  const used = new Set(board.cards.map(({ origin }) => origin.kind === 'plan' && origin.id));
  board.plans = board.plans.filter(({ id }) => used.has(id));
}

export interface PlanCards {
  /** In the draft's order. */
  cards: Card[];
  archived: string[];
}
export type SavedPlan = PlanCards & Undoable;

/** Saves a draft as the preview showed it: into the plan that it was merged with, or else as the plan `newId`. */
export function savePlan(board: Board, draft: Draft, newId: string, act: Act): SavedPlan {
  const planId = draft.revision?.planId ?? newId;
  return undoably(board, planId, () => writePlan(board, draft, planId, act));
}

export function writePlan(board: Board, draft: Draft, planId: string, act: Act): PlanCards {
  const earlier = board.plans.find(({ id }) => id === planId);
  if (draft.revision && (!earlier || earlier.digest !== draft.revision.digest))
    refuse({ kind: 'plan-changed' });
  const plan: Plan = {
    id: planId,
    title: draft.title,
    invariants: draft.invariants,
    context: draft.context,
    digest: digestOf(draft.text),
    steps: [...draft.cards.flatMap(passagesOf), ...(draft.dropped ?? [])].sort(
      (a, b) => a[0] - b[0] || a[1] - b[1],
    ),
    planner: earlier?.planner ?? draft.planner,
  };
  if (!earlier) board.plans.push(plan);
  else if (earlier.digest !== plan.digest) Object.assign(earlier, plan);

  const fresh = draft.cards.filter(({ saved }) => !saved);
  const added = addCards(
    board,
    fresh.map((card) => newCard(card, planId)),
    act,
  );
  const idOfKey = new Map(fresh.map(({ key }, index) => [key, added[index]?.id]));
  const idOf = (key: string): string => idOfKey.get(key) ?? key;
  const byId = cardsById(board);
  const missing = board.cards.flatMap(({ after }) => after.filter((id) => !byId.has(id)));
  const isKnown = (id: string): boolean => byId.has(id) || missing.includes(id);

  const relinked: string[] = [];
  const cards = draft.cards.flatMap((drafted) => {
    const card = byId.get(idOf(drafted.key));
    if (!card) return [];
    if (drafted.saved) revise(board, card, drafted, drafted.saved, act);
    const before = card.after.join();
    link(card, drafted, idOf, isKnown);
    if (drafted.saved && card.after.join() !== before) relinked.push(card.id);
    const planned = drafted.planned ?? wordingOf(drafted);
    const after = [...new Set(planned.after.map(idOf))].filter(
      (id) => isKnown(id) || card.planned?.after.includes(id),
    );
    if (drafted.planned) setPlanned(card, { ...planned, after });
    card.origin = { ...card.origin, kind: 'plan', id: planId, lines: drafted.lines };
    card.passages = passagesOf(drafted).join() === drafted.lines.join() ? undefined : drafted.passages;
    return card;
  });

  const staying = new Set(cards);
  const others = board.cards.filter((card) => !staying.has(card));
  const leaving = new Set(archivedBy(draft).map(({ id }) => id));
  for (const { key, takesOver } of draft.cards) {
    for (const card of takesOver ? others : []) {
      if (leaving.has(card.id) || !card.after.some((id) => takesOver?.includes(id))) continue;
      card.after = [...new Set([...card.after.filter((id) => !leaving.has(id)), idOf(key)])];
      card.inferred = card.inferred.filter((id) => card.after.includes(id));
      relinked.push(card.id);
    }
  }
  checkPrerequisites(
    board.cards.filter((card) => staying.has(card) || relinked.includes(card.id)),
    byId,
    missing,
  );
  if (relinked.length > 0) record(board, act, 'edited', relinked, 'after');

  const left = cardsOfPlan(board, planId).filter((card) => !staying.has(card));
  for (const card of left) card.passages = [];
  const dropped = left.filter(({ id, status }) => leaving.has(id) && status === 'open');
  for (const card of dropped) Object.assign(card, { status: 'archived', dropped: true });
  if (dropped.length > 0) record(board, act, 'archived', idsOf(dropped));
  return { cards, archived: idsOf(dropped) };
}

function newCard(card: DraftCard, planId: string): NewCard {
  const { title, body, doneWhen, workflow, workflowReason, files, hold, done } = card;
  return {
    ...{ title, body, doneWhen, workflow, workflowReason, files, hold },
    status: done ? 'done' : 'open',
    paused: !!hold && !done,
    origin: { kind: 'plan', id: planId },
  };
}

/** Writes only what the preview changed. What has happened to the card since the preview was made stands. */
function revise(
  board: Board,
  card: Card,
  drafted: DraftCard,
  shown: NonNullable<DraftCard['saved']>,
  act: Act,
): void {
  if (card.status !== shown.status) return;
  if (card.dropped) {
    Object.assign(card, { status: 'open', dropped: undefined });
    record(board, act, 'reopened', [card.id]);
  }
  const [title, body, workflow] = (['title', 'body', 'workflow'] as const).map((field) =>
    card[field] === shown[field] && drafted[field] !== shown[field] ? drafted[field] : undefined,
  );
  const doneWhen =
    card.doneWhen.join('\n') === shown.doneWhen.join('\n')
      ? drafted.doneWhen
      : mergeLists(shown.doneWhen, card.doneWhen, drafted.doneWhen);
  if ((title ?? body ?? workflow) !== undefined || doneWhen.join('\n') !== card.doneWhen.join('\n'))
    editCard(board, card.id, { title, body, doneWhen, workflow }, act);
  if (card.workflow === drafted.workflow && (workflow || card.workflowReason))
    card.workflowReason = drafted.workflowReason;
  card.files = drafted.files;
  if (drafted.done && shown.status !== 'done') {
    card.status = 'done';
    record(board, act, 'done', [card.id]);
  }
}

function link(
  card: Card,
  drafted: DraftCard,
  idOf: (key: string) => string,
  isKnown: (id: string) => boolean,
): void {
  const shown = drafted.saved?.after ?? [];
  const wanted = wordingOf(drafted).after.map(idOf);
  card.after = mergeLists(shown, card.after, wanted.filter(isKnown));
  const links = new Map(drafted.links.map((each) => [idOf(each.key), each]));
  card.inferred = card.after.filter((id) => links.get(id)?.inferred ?? card.inferred.includes(id));
  const reasons = card.after.flatMap((id) => {
    const reason = links.get(id)?.reason ?? card.reasons?.[id];
    return reason ? [[id, reason] as const] : [];
  });
  card.reasons = reasons.length > 0 ? Object.fromEntries(reasons) : undefined;
}

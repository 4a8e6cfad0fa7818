import type { Draft } from '../plan/draft';
import { refuse } from '../refusal';
import { type Board, cardOf, cardsById } from './board';
import { editCard, idsOf, rankCards } from './edits';
import { isFinished } from './groups';
import type { Act } from './journal';
import { type PlanCards, type SavedPlan, writePlan } from './plans';
import { undoably } from './undo';
import { applyVerb } from './verbs';

/**
 * Saves a draft as the parts of one card, which is archived. The first parts wait for what it waited for, and
 * what waited for it waits for the last parts. They are a plan of their own, which `undoPlan` takes back.
 */
export function saveParts(board: Board, draft: Draft, planId: string, wholeId: string, act: Act): SavedPlan {
  return undoably(board, planId, () => writeParts(board, draft, planId, wholeId, act));
}

function writeParts(board: Board, draft: Draft, planId: string, wholeId: string, act: Act): PlanCards {
  const whole = cardOf(board, wholeId);
  if (whole.status === 'running') refuse({ kind: 'still-running', id: whole.id });
  if (isFinished(whole)) refuse({ kind: 'not-ready', id: whole.id, group: whole.status, waitingFor: [] });
  // Its dependents would be released with none of its work done.
  if (draft.cards.length === 0) refuse({ kind: 'no-tasks' });
  const dependents = board.cards.filter((card) => card.after.includes(whole.id));
  const { origin, paused, agent, model } = whole;
  const plan = board.plans.find(({ id }) => origin.kind === 'plan' && id === origin.id);
  const invariants = [...new Set([...(plan?.invariants ?? []), ...draft.invariants])];
  const saved = writePlan(
    board,
    { ...draft, invariants, context: plan?.context ?? draft.context },
    planId,
    act,
  );

  // A part that arrives done holds nothing up, so it cannot stand between the others and their neighbours.
  const open = saved.cards.filter(({ status }) => status === 'open');
  const openIds = new Set(idsOf(open));
  const awaited = new Set(open.flatMap((part) => part.after));
  const last = idsOf(open).filter((id) => !awaited.has(id));
  for (const part of open) {
    Object.assign(part, { paused: paused || part.paused, agent, model });
    if (part.after.some((id) => openIds.has(id))) continue;
    part.after = [...whole.after];
    part.inferred = [...whole.inferred];
  }
  const toParts = (ids: string[]): string[] => ids.flatMap((id) => (id === whole.id ? last : id));
  for (const { id, after, inferred } of last.length > 0 ? dependents : [])
    editCard(board, id, { after: toParts(after), inferred: toParts(inferred) }, act);
  rankCards(board, idsOf(saved.cards), whole.id, act);
  applyVerb(board, 'archive', [whole.id], act);
  whole.parts = last;
  return saved;
}

/** The last parts of each card that was split. For a split that did not record them, the journal may still tell. */
export function partsOf(board: Board): Map<string, string[]> {
  const byId = cardsById(board);
  const parts = new Map<string, string[]>();
  board.journal.forEach((entry, index) => {
    const ranked = board.journal[index - 1];
    if (entry.what !== 'archived' || ranked?.what !== 'ranked' || ranked.at !== entry.at) return;
    const awaited = new Set(ranked.cards.flatMap((id) => byId.get(id)?.after ?? []));
    parts.set(
      entry.cards.join(),
      ranked.cards.filter((id) => !awaited.has(id)),
    );
  });
  for (const card of board.cards) if (card.parts) parts.set(card.id, card.parts);
  return new Map(
    [...parts]
      .map(([id, last]): [string, string[]] => [id, last.filter((part) => byId.has(part))])
      .filter(([id, last]) => byId.get(id)?.status === 'archived' && last.length > 0),
  );
}

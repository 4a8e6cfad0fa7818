import type { Draft } from '../plan/draft';
import { refuse } from '../refusal';
import { type Board, cardOf } from './board';
import { editCard, idsOf, rankCards } from './edits';
import { isFinished } from './groups';
import type { Act } from './journal';
import { type SavedPlan, savePlan } from './plans';
import { applyVerb } from './verbs';

/**
 * Saves a draft as the parts of one card, which is archived. The first parts wait for what it waited for, and
 * what waited for it waits for the last parts. They are a plan of their own, which `undoPlan` takes back.
 */
export function saveParts(board: Board, draft: Draft, planId: string, wholeId: string, act: Act): SavedPlan {
  const whole = cardOf(board, wholeId);
  if (whole.status === 'running') refuse({ kind: 'still-running', id: whole.id });
  if (isFinished(whole)) refuse({ kind: 'not-ready', id: whole.id, group: whole.status, waitingFor: [] });
  // Its dependents would be released with none of its work done.
  if (draft.cards.length === 0) refuse({ kind: 'no-tasks' });
  const dependents = board.cards.filter((card) => card.after.includes(whole.id));
  const before = structuredClone([whole, ...dependents]);
  const { origin, paused, agent, model } = whole;
  const inherited =
    board.plans.find(({ id }) => origin.kind === 'plan' && id === origin.id)?.invariants ?? [];
  const invariants = [...new Set([...inherited, ...draft.invariants])];
  const saved = savePlan(board, { ...draft, invariants }, planId, new Map(), act);

  // A part that arrives done holds nothing up, so it cannot stand between the others and their neighbours.
  const open = saved.cards.filter(({ status }) => status === 'open');
  const openIds = new Set(idsOf(open));
  const awaited = new Set(open.flatMap((part) => part.after));
  const last = idsOf(open).filter((id) => !awaited.has(id));
  for (const part of open) {
    Object.assign(part, { paused, agent, model });
    if (part.after.some((id) => openIds.has(id))) continue;
    part.after = [...whole.after];
    part.inferred = [...whole.inferred];
  }
  const toParts = (ids: string[]): string[] => ids.flatMap((id) => (id === whole.id ? last : id));
  for (const { id, after, inferred } of last.length > 0 ? dependents : [])
    editCard(board, id, { after: toParts(after), inferred: toParts(inferred) }, act);
  rankCards(board, saved.added, whole.id, act);
  applyVerb(board, 'archive', [whole.id], act);
  return { ...saved, before: { cards: before } };
}

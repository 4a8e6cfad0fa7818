import { refuse } from '../refusal';
import { closeRun } from '../run/lifecycle';
import { hasRunner } from '../run/run';
import { type Board, cardsOf, type JournalEntry } from './board';
import { type Card, liveRun } from './card';
import { idsOf } from './edits';
import { type Act, PERSON, record } from './journal';
import { dropNotes } from './replies';

interface VerbRule {
  what: JournalEntry['what'];
  apply: (card: Card, board: Board, at: number) => void;
}

const finishAs =
  (status: Card['status']) =>
  (card: Card, board: Board, at: number): void => {
    const run = liveRun(card);
    // A claim has no process of Junro's own behind it, so the person's word ends it.
    if (run && hasRunner(run)) refuse({ kind: 'still-running', id: card.id });
    if (run) closeRun(board, run, { outcome: status === 'done' ? 'by_hand' : 'interrupted' }, at);
    if (status === 'done') dropNotes(card);
    Object.assign(card, { status, proposal: undefined, dropped: undefined, next: undefined });
  };

const RULES = {
  pause: { what: 'paused', apply: (card) => void (card.paused = true) },
  resume: { what: 'resumed', apply: (card) => void (card.paused = false) },
  approve: { what: 'approved', apply: (card) => void (card.unapproved = undefined) },
  done: { what: 'done', apply: finishAs('done') },
  archive: { what: 'archived', apply: finishAs('archived') },
  reopen: { what: 'reopened', apply: finishAs('open') },
  delete: { what: 'deleted', apply: finishAs('archived') },
} satisfies Record<string, VerbRule>;

export type Verb = keyof typeof RULES;
export const VERBS = Object.keys(RULES) as Verb[];

/** Anyone may pause a card. The rest is for the person alone. */
export function applyVerb(board: Board, verb: Verb, ids: readonly string[], act: Act): Card[] {
  if (verb !== 'pause' && act.who !== PERSON) refuse({ kind: 'person-only', verb });
  const cards = cardsOf(board, ids);
  for (const card of cards) RULES[verb].apply(card, board, act.at);
  if (verb === 'delete') {
    const gone = new Set(cards);
    board.cards = board.cards.filter((card) => !gone.has(card));
  }
  record(board, act, RULES[verb].what, idsOf(cards));
  return cards;
}

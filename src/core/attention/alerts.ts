import type { Board } from '../board/board';
import type { Card } from '../board/card';
import { cardsIn } from '../board/groups';
import type { Halt } from '../run/autopilot';
import { isNightOver } from '../run/night';
import { type Run, startsAgents } from '../run/run';
import { type Digest, digestFrom } from './digest';
import { needingYou } from './notices';
import type { Notified } from './notified';

/** Something to tell a person who is not at the editor. */
export type Alert =
  { event: 'attention'; cards: Card[]; halt?: Halt } | { event: 'finished'; cards: Card[]; digest: Digest };

export const notifiedOf = ({ notified }: Board): Notified =>
  notified ?? { needs: {}, totals: { runs: 0, costUsd: 0 }, outbox: [] };

/** What the `notify` command has not been told. `moreToCome` says that a command still has cards to send. */
export function alertsDue(board: Board, moreToCome = false): Alert[] {
  const { needs, haltAt, totals } = notifiedOf(board);
  const alerts: Alert[] = [];
  const cards = waitingForPerson(board).filter((card) => needs[card.id] !== needOf(card));
  const halt = board.halt?.at === haltAt ? undefined : board.halt;
  if (cards.length > 0 || halt) alerts.push({ event: 'attention', cards, halt });

  const from = totals.runs > board.digest.from.runs ? totals : board.digest.from;
  if (moreToCome || board.totals.runs <= from.runs || !isNightOver(board)) return alerts;
  const ran = board.cards.filter(({ runs }) =>
    runs.some((run) => (run.number ?? 0) > from.runs && wasLeftToWork(run)),
  );
  if (ran.length > 0) alerts.push({ event: 'finished', cards: ran, digest: digestFrom(board, from) });
  return alerts;
}

/** Marks the due alerts as told. Within one transaction, that makes each come exactly once. */
export function takeAlerts(board: Board, moreToCome = false): Alert[] {
  const alerts = alertsDue(board, moreToCome);
  const before = notifiedOf(board);
  const waiting = waitingForPerson(board).map((card) => [card.id, needOf(card)] as const);
  // Resuming a paused card does not make its need new.
  const paused = board.cards.filter(({ id, paused }) => paused && before.needs[id]);
  board.notified = {
    ...before,
    needs: Object.fromEntries([...paused.map(({ id }) => [id, before.needs[id] ?? ''] as const), ...waiting]),
    haltAt: board.halt?.at,
    totals: alerts.some(({ event }) => event === 'finished') ? board.totals : before.totals,
  };
  return alerts;
}

/** The person knows of a card that they stopped. A card that cannot start needs them once autopilot wants it. */
function waitingForPerson(board: Board): Card[] {
  const obstructed = board.autopilot ? cardsIn(board, 'ready').filter(({ obstacle }) => obstacle) : [];
  const needing = needingYou(board).filter(
    (card) => card.proposal ?? card.runs.at(-1)?.cause?.kind !== 'stopped',
  );
  return [...new Set([...needing, ...obstructed])];
}

/** It differs whenever the card needs the person anew. */
const needOf = ({ runs, proposal, obstacle }: Card): string =>
  JSON.stringify([runs.findLast(({ outcome }) => outcome)?.id, proposal?.reason, obstacle]);

/** A question in the editor, an Accept and a run that the person stopped are not work that they wait for elsewhere. */
const wasLeftToWork = (run: Run): boolean =>
  (run.auto ?? run.edits) && startsAgents(run) && run.cause?.kind !== 'stopped';

import type { Board } from '../board/board';
import type { Card } from '../board/card';
import { isFinished } from '../board/groups';
import { PERSON } from '../board/journal';
import type { Halt } from '../run/autopilot';
import type { Run } from '../run/run';
import { type Digest, digestOf } from './digest';
import { upToDate } from './news';

export interface Answer {
  card: Card;
  run: Run;
}

/** One notification for the person. */
export type Notice =
  | { kind: 'answers'; answers: Answer[] }
  | { kind: 'needs-you'; cards: Card[] }
  | { kind: 'halt'; halt: Halt }
  | { kind: 'digest'; digest: Digest };

/** What is known about the window that is about to show notices. */
export interface Listener {
  /** Other windows that are open, and so will announce what they asked for. */
  others: ReadonlySet<string>;
  /** The person has just come back to this window. */
  returned: boolean;
  /** When the person was last at this window. Runs that ended later still belong in their next digest. */
  hereAt: number;
}

/** Whether `takeNotices` could have anything to do. Only then is the board worth locking. */
export function hasNews(board: Board): boolean {
  return (
    !!board.halt?.unannounced ||
    board.cards.some((card) => card.runs.some((run) => run.unannounced)) ||
    hasNewlyEndedRuns(board) ||
    newlyWaiting(board).length > 0
  );
}

/** Decides what to say and marks it as said. Within one transaction, that makes each notice come exactly once. */
export function takeNotices(board: Board, { others, returned, hereAt }: Listener): Notice[] {
  const since = (board.seen?.at ?? -1) + 1;
  const ended = takeUnannouncedRuns(board, others);
  const answers = ended.filter(({ run }) => run.outcome === 'reported' && run.unread);
  const halt = board.halt?.unannounced ? board.halt : undefined;
  if (halt) halt.unannounced = undefined;
  const stuck = ended
    .filter(({ card, run }) => needsAttention(card) && run === card.runs.at(-1))
    // The halt already names the cause that these cards share.
    .filter(({ run }) => !run.cause || run.cause.kind !== board.halt?.cause?.kind);
  const waiting = newlyWaiting(board);
  const cards = [...new Set([...stuck.map(({ card }) => card), ...waiting])];
  if (waiting.length > 0 || hasNewlyEndedRuns(board))
    board.seen = upToDate(board, Math.max(hereAt, since - 1));

  const notices: Notice[] = [];
  if (answers.length > 0) notices.push({ kind: 'answers', answers });
  if (cards.length > 0) notices.push({ kind: 'needs-you', cards });
  if (halt) notices.push({ kind: 'halt', halt });
  if (!returned) return notices;
  const digest = {
    ...digestOf(board, ({ endedAt = 0 }) => endedAt >= since),
    attention: needingYou(board),
    halt,
  };
  return digest.landed.length > 0 || notices.length > 1 ? [{ kind: 'digest', digest }] : notices;
}

function takeUnannouncedRuns(board: Board, others: ReadonlySet<string>): Answer[] {
  const taken = board.cards
    .filter(({ window }) => !window || !others.has(window))
    .flatMap((card) => card.runs.filter((run) => run.unannounced).map((run) => ({ card, run })));
  for (const { run } of taken) run.unannounced = undefined;
  return taken;
}

/** Every card that waits for the person, whether or not they have been told. */
export const needingYou = ({ cards }: Board): Card[] =>
  cards.filter((card) => needsAttention(card) || awaitsDecision(card));

const needsAttention = (card: Card): boolean => card.status === 'attention' && !card.paused;

const hasNewlyEndedRuns = ({ journal, seen }: Board): boolean =>
  journal.some(({ at, what }) => at > (seen?.at ?? 0) && what === 'ended');

/** Whether the card has a proposal or lacks approval. A follow-up card does not count, because the digest lists it. */
export const awaitsDecision = (card: Card): boolean =>
  !isFinished(card) &&
  (!!card.proposal || (!!card.unapproved && card.status === 'open' && card.origin.kind !== 'followUp'));

function newlyWaiting({ journal, cards, seen }: Board): Card[] {
  const ids = new Set(
    journal
      .filter(({ seq, who }) => seq > (seen?.seq ?? 0) && who !== PERSON)
      .flatMap((entry) => (entry.what === 'proposed' || entry.what === 'added' ? entry.cards : [])),
  );
  return cards.filter((card) => ids.has(card.id) && awaitsDecision(card));
}

export const isUnread = (card: Card): boolean => card.runs.some((run) => run.unread);

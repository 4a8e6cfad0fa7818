import { type Board, cardsById, type JournalEntry } from '../board/board';
import type { Card } from '../board/card';
import { standingOf } from '../board/groups';
import type { Run } from '../run/run';

interface Span {
  from: number;
  to: number;
}

export type Wait = Span & ({ reason: 'prerequisite'; id: string } | { reason: 'slot' | 'person' });

export interface TimelineRow {
  card: Card;
  runs: (Span & { run: Run })[];
  waits: Wait[];
}

/** When each card ran, and what it waited for in between. */
export interface Timeline extends Span {
  /** In the order in which they began. Cards that are still held back by one of these come last. */
  rows: TimelineRow[];
  mostAtOnce: number;
}

/** Starting a run takes a moment, which is no wait. */
const SHORTEST_WAIT_MS = 2000;
const RELEASES: JournalEntry['what'][] = ['answered', 'reopened', 'resumed', 'approved'];

/** The timeline of the runs that `counts`, or nothing if there are none. A live run lasts until `now`. */
export function timelineOf(board: Board, counts: (run: Run) => boolean, now: number): Timeline | undefined {
  const ran = board.cards
    .map((card) => ({ card, runs: card.runs.filter(counts).map((run) => ({ run, ...spanOf(run, now) })) }))
    .filter(({ runs }) => runs.length > 0)
    .sort((a, b) => (a.runs[0]?.from ?? 0) - (b.runs[0]?.from ?? 0));
  const spans = ran.flatMap(({ runs }) => runs);
  if (spans.length === 0) return undefined;
  const from = Math.min(...spans.map((span) => span.from));
  const to = Math.max(...spans.map((span) => span.to));
  const byId = cardsById(board);

  const rows = ran.map(({ card, runs }): TimelineRow => {
    const waits = runs.flatMap((span, index) =>
      waitsBefore(span.run, { from: runs[index - 1]?.to ?? from, to: span.from }, card, {
        board,
        byId,
        spans,
      }),
    );
    if (card.status === 'attention') waits.push({ reason: 'person', from: runs.at(-1)?.to ?? to, to });
    return { card, runs, waits };
  });
  const shown = new Set(ran.map(({ card }) => card.id));
  for (const card of board.cards) {
    const { group, waitingFor } = standingOf(card, byId);
    const id = group === 'blocked' && !shown.has(card.id) && waitingFor.find((each) => shown.has(each));
    if (id) rows.push({ card, runs: [], waits: [{ reason: 'prerequisite', id, from, to }] });
  }
  const atOnce = (at: number): number => spans.filter((span) => span.from <= at && at < span.to).length;
  return { from, to, rows, mostAtOnce: Math.max(1, ...spans.map((span) => atOnce(span.from))) };
}

/** The clock may have been set back while it ran. */
const spanOf = ({ startedAt, endedAt }: Run, now: number): Span => ({
  from: startedAt,
  to: Math.max(startedAt, endedAt ?? now),
});

interface Night {
  board: Board;
  byId: ReadonlyMap<string, Card>;
  spans: Span[];
}

/** Divides the time before a run among its causes. They are read from the board's history, since none is stored. */
function waitsBefore(run: Run, gap: Span, card: Card, { board, byId, spans }: Night): Wait[] {
  const lastEntry = (fits: (entry: JournalEntry) => boolean): number =>
    board.journal.findLast((entry) => entry.at <= gap.to && fits(entry))?.at ?? 0;
  const lastOwn = (...kinds: JournalEntry['what'][]): number =>
    lastEntry(({ what, cards }) => kinds.includes(what) && cards.includes(card.id));
  const waits: Wait[] = [];
  let from = Math.max(gap.from, lastOwn('added'));
  const waitUntil = (
    to: number,
    why: { reason: 'prerequisite'; id: string } | { reason: 'slot' | 'person' },
  ): void => {
    if (to - from >= SHORTEST_WAIT_MS) waits.push({ ...why, from, to });
    from = Math.max(from, to);
  };

  const [prerequisite] = card.after
    .map((id) => ({ id, at: finishedAt(byId.get(id), gap.to) || lastEntry(closes(id)) }))
    .sort((a, b) => b.at - a.at);
  if (prerequisite) waitUntil(prerequisite.at, { reason: 'prerequisite', id: prerequisite.id });

  // Autopilot starts a ready card as soon as it has a slot. Any other run waits for the person to start it.
  const { since = 0 } = board.autopilot ?? {};
  const switchedOn = since <= gap.to ? since : lastEntry(({ what }) => what === 'autopilot-on');
  waitUntil(run.auto ? Math.max(switchedOn, lastOwn(...RELEASES)) : gap.to, { reason: 'person' });
  if (spans.some((span) => span.from < gap.to && span.to > from)) waitUntil(gap.to, { reason: 'slot' });
  return waits;
}

const finishedAt = (card: Card | undefined, before: number): number =>
  card?.runs.findLast(
    ({ outcome = '', endedAt = 0 }) =>
      ['landed', 'reported', 'by_hand'].includes(outcome) && endedAt <= before,
  )?.endedAt ?? 0;

const closes =
  (id: string) =>
  ({ what, cards }: JournalEntry): boolean =>
    (what === 'done' || what === 'archived') && cards.includes(id);

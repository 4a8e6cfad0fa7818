import * as z from 'zod';
import { JournalEntry, type Totals } from '../core/board/board';
import { Card } from '../core/board/card';
import { moveNoteToReplies } from '../core/board/replies';
import type { Run } from '../core/run/run';

const Format1 = z.looseObject({
  format: z.literal(1),
  cards: z.array(Card),
  journal: z.array(JournalEntry),
  autopilot: z.looseObject({ since: z.number() }).optional(),
});

/** Format 3 only adds the history, which a board need not have. */
const Format2 = z.looseObject({ format: z.literal(2) });

/** Converts a board of an earlier format to the current one. Anything else is returned unchanged. */
export function migrated(json: unknown): unknown {
  const { data } = Format2.safeParse(fromFormat1(json));
  return data ? { ...data, format: 3 } : json;
}

function fromFormat1(json: unknown): unknown {
  const { data } = Format1.safeParse(json);
  if (!data) return json;
  data.cards.forEach(moveNoteToReplies);
  const ranked = new Set(data.journal.flatMap(({ what, cards }) => (what === 'ranked' ? cards : [])));
  for (const card of data.cards) if (ranked.has(card.id)) card.ranked = true;
  const ended = data.cards
    .flatMap(({ runs }) => runs.filter(({ endedAt }) => endedAt !== undefined))
    .sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0));
  ended.forEach((run, index) => (run.number = index + 1));
  // Its digest began when autopilot was last started.
  const from = totalsOf(ended.filter(({ endedAt = 0 }) => endedAt < (data.autopilot?.since ?? 0)));
  return { ...data, format: 2, totals: totalsOf(ended), digest: { from, seen: from } };
}

const totalsOf = (runs: Run[]): Totals => ({
  runs: runs.length,
  costUsd: runs.reduce((sum, { usage }) => sum + (usage.costUsd ?? 0), 0),
});

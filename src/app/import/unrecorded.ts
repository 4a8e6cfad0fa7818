import type { Board, JournalEntry } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import type { ImportedTask } from '../../core/board/imported-task';
import { digestOf } from '../digest-of';
import type { TaskDraft } from './drafts';

// The first release kept no record of what a source said, and an export holds none. The journal stands in for it.

/** What a source last said. A field is absent if that cannot be known, and the board's version then stands. */
export type Earlier = Pick<ImportedTask, 'source' | 'key' | 'card'> &
  Partial<ImportedTask> & { unrecorded?: boolean };

/** A field that the journal shows nobody has touched is still what the source said. */
export function unrecordedTasks(board: Board): Earlier[] {
  const recorded = new Set(board.imported?.map(({ card }) => card));
  return board.cards.flatMap((card) => {
    if (card.origin.kind !== 'import' || recorded.has(card.id)) return [];
    const touched = touchedFields(board.journal, card);
    const kept = (...fields: string[]): boolean => !!touched && !fields.some((field) => touched.has(field));
    const statusKept = kept('done', 'archived', 'reopened') && card.runs.length === 0;
    return {
      source: card.origin.source,
      key: card.origin.key,
      card: card.id,
      unrecorded: true,
      title: kept('title') ? card.title : undefined,
      body: kept('body') ? digestOf(card.body) : undefined,
      doneWhen: kept('doneWhen') ? digestOf(card.doneWhen) : undefined,
      after: kept('after') ? card.after : undefined,
      // A card that was moved out of `open` most likely began there.
      status: statusKept ? card.status : card.status === 'open' ? undefined : 'open',
      paused: kept('paused', 'resumed') ? card.paused : undefined,
    };
  });
}

/** Returns undefined if the journal no longer reaches back to when the card was added. */
function touchedFields(journal: readonly JournalEntry[], card: Card): Set<string> | undefined {
  const named = ({ cards }: JournalEntry): boolean => cards.includes(card.id);
  if (journal[0]?.seq !== 1 && !journal.some((entry) => entry.what === 'added' && named(entry))) return;
  // An entry with a count names only some of its cards.
  const entries = journal.filter((entry) => named(entry) || entry.count);
  return new Set(entries.flatMap(({ what, detail = '' }) => (what === 'edited' ? detail.split(',') : what)));
}

/**
 * Tasks were numbered in order, so one with no card whose place is a gap in the numbers may be a card that the person
 * deleted. Returns the id that each of those would have had.
 */
export function perhapsDeleted(
  board: Board,
  drafts: readonly TaskDraft[],
  matches: ReadonlyMap<TaskDraft, Earlier>,
): Map<TaskDraft, string> {
  const offsets = drafts.map((draft, index) => {
    const earlier = matches.get(draft);
    return earlier?.unrecorded ? Number(earlier.card.slice(board.prefix.length)) - index : undefined;
  });
  const known = new Set([
    ...board.cards.map(({ id }) => id),
    ...(board.imported ?? []).map(({ card }) => card),
  ]);
  const found = new Map<TaskDraft, string>();
  let offset = offsets.find((each) => each !== undefined) ?? NaN;
  drafts.forEach((draft, index) => {
    offset = offsets[index] ?? offset;
    const number = offset + index;
    const id = `${board.prefix}${number}`;
    if (!matches.has(draft) && number >= 1 && number < board.nextNumber && !known.has(id))
      found.set(draft, id);
  });
  return found;
}

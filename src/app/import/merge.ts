import { t } from '@vscode/l10n';
import { type Board, cardsById } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { addCards, idsOf, requireRoom } from '../../core/board/edits';
import { isFinished } from '../../core/board/groups';
import { type Act, record } from '../../core/board/journal';
import { partsOf } from '../../core/board/parts';
import { applyVerb, type Verb } from '../../core/board/verbs';
import { digestOf } from '../digest-of';
import { draftsOf, type Incoming, type TaskDraft } from './drafts';
import { compareStatus, mergeText, wordStatusClash } from './merge-card';
import { hasNewUntrustedText, issueRecordOf, mustWait } from './merge-issues';
import { type LinkChange, mergeLinks, type Notice } from './merge-links';
import { type Pair, recall, recordOf, removedRecordOf } from './records';
import { throughParts } from './split-cards';
import { type Earlier, perhapsDeleted } from './unrecorded';

export interface Imported {
  /** The cards that were added. */
  cards: Card[];
  /** How many tasks had been imported before. */
  known: number;
  /** The cards that were there already, and that the import changed or archived. */
  updated: Card[];
  /** Lists the prerequisites that could not be kept, with one line for each card and cause. */
  problems: Notice[];
  /** Lists the changes in the source that did not arrive, because the card had changed too. */
  clashes: Notice[];
  /** What the source as a whole could not give. */
  notes: string[];
}

export const nothingImported = (): Imported => ({
  cards: [],
  known: 0,
  updated: [],
  problems: [],
  clashes: [],
  notes: [],
});

/** One import under way. Verbs are gathered, so that the journal gets one entry for each. */
interface Merge {
  board: Board;
  act: Act;
  verbs: Map<Verb, string[]>;
  clashes: Notice[];
  /** The last parts of each card that the person has split. */
  split: ReadonlyMap<string, string[]>;
}

const VERB_FOR: Partial<Record<Card['status'], Verb>> = { open: 'reopen', done: 'done', archived: 'archive' };

/** A three-way merge of what `source` last said, the board now, and `tasks`, which is what it says now. */
export function mergeTasks(board: Board, tasks: readonly Incoming[], source: string, act: Act): Imported {
  const drafts = draftsOf(tasks);
  const old = cardsById(board);
  const { earlier, matches } = recall(board, drafts, source, old);
  const before = new Map(earlier.map(({ card }) => [card, stateOf(old.get(card))]));
  const merge: Merge = { board, act, verbs: new Map(), clashes: [], split: partsOf(board) };

  const added = addNewTasks(merge, drafts, matches, source);
  const idOf = (draft: TaskDraft): string => matches.get(draft)?.card ?? added.get(draft)?.id ?? '';
  const pairs = drafts.map((draft): Pair => ({
    draft,
    id: idOf(draft),
    after: draft.after.map(idOf),
    was: matches.get(draft),
  }));
  const matched = new Set(matches.values());
  const removed = earlier.filter((task) => !matched.has(task));
  for (const { draft, id, was } of pairs) {
    const card = old.get(id);
    if (!card || !was) continue;
    Object.assign(card.origin, { source, key: draft.task.id });
    mergeCard(merge, card, was, draft);
  }
  for (const was of removed) archiveRemoved(merge, old.get(was.card), was);
  for (const [verb, ids] of merge.verbs) {
    for (const card of applyVerb(board, verb, ids, act)) if (verb === 'archive') card.dropped = true;
  }
  const problems = [...newLosses(pairs, old), ...linkCards(merge, pairs, old)];
  requireRoom(board, []);

  const replaced = new Set<Earlier>(earlier);
  const cardOfKey = new Map(pairs.map(({ draft, id }) => [draft.task.id, id]));
  board.imported = [
    ...(board.imported ?? []).filter((task) => !replaced.has(task)),
    ...pairs.map((pair) => ({
      ...recordOf(pair, source),
      ...issueRecordOf(pair.draft, pair.was, old.get(pair.id), cardOfKey),
    })),
    ...removed.map((was) => removedRecordOf(was, source, old)),
  ].sort((a, b) => Number(a.source > b.source) - Number(a.source < b.source));
  const updated = board.cards.filter((card) => before.has(card.id) && before.get(card.id) !== stateOf(card));
  return {
    cards: [...added.values()],
    known: matches.size,
    updated,
    problems,
    clashes: merge.clashes,
    notes: [],
  };
}

const stateOf = (card: Card | undefined): string | undefined =>
  card && digestOf([card.title, card.body, card.doneWhen, card.after, card.status, card.paused]);

/** The cards are linked later, together with those that were there already. */
function addNewTasks(
  { board, act, clashes }: Merge,
  drafts: readonly TaskDraft[],
  matches: ReadonlyMap<TaskDraft, Earlier>,
  source: string,
): Map<TaskDraft, Card> {
  const doubtful = perhapsDeleted(board, drafts, matches);
  const fresh = drafts.filter((draft) => !matches.has(draft));
  const news = fresh.map(({ task, card }) => ({
    ...card,
    ...(card.status === 'archived' && { dropped: true }),
    origin: { kind: 'import', source, key: task.id } as const,
  }));
  const added = new Map(addCards(board, news, act).map((card, index) => [fresh[index] as TaskDraft, card]));
  for (const [draft, deleted] of doubtful) {
    const card = added.get(draft);
    if (card?.status !== 'open') continue;
    card.paused = true;
    clashes.push({
      id: card.id,
      message: t('It is paused, because it may be {0}, which you deleted.', deleted),
    });
  }
  return added;
}

function plan({ verbs }: Merge, verb: Verb | undefined, card: Card): void {
  if (verb && !verbs.get(verb)?.push(card.id)) verbs.set(verb, [card.id]);
}

function mergeCard(merge: Merge, card: Card, was: Earlier, draft: TaskDraft): void {
  const { status, paused } = draft.card;
  const before = stateOf(card);
  const messages = mustWait(card, draft, was)
    ? [t('Its issue has new text, which needs your approval. Import it again when the run has ended.')]
    : mergeText(merge.board, card, was, draft, merge.act);
  if (hasNewUntrustedText(draft, was) && stateOf(card) !== before) card.unapproved = true;
  if (merge.split.has(card.id) && stateOf(card) !== before)
    messages.push(t('Its text has changed in the source. The cards that you split it into were kept.'));
  if (was.unrecorded && was.status === 'archived') card.dropped = true;
  const outcome = compareStatus(
    card,
    was.removed && card.dropped ? { ...was, status: 'archived' } : was,
    status,
  );
  if (outcome === 'arrives') plan(merge, VERB_FOR[status], card);
  if (outcome === 'clash') messages.push(wordStatusClash(status));
  if (status === 'open' && card.paused === was.paused && card.paused !== paused)
    plan(merge, paused ? 'pause' : 'resume', card);
  merge.clashes.push(...messages.map((message) => ({ id: card.id, message })));
}

function archiveRemoved(merge: Merge, card: Card | undefined, was: Earlier): void {
  if (!card || was.removed || isFinished(card)) return;
  if (compareStatus(card, was, 'archived') === 'arrives') plan(merge, 'archive', card);
  else
    merge.clashes.push({ id: card.id, message: t('It was kept here, though the source no longer has it.') });
}

const newLosses = (pairs: readonly Pair[], old: ReadonlyMap<string, Card>): Notice[] =>
  pairs
    .filter(({ draft, id, was }) => !was || (old.has(id) && was.sourceText !== draft.sourceText))
    .flatMap(({ draft, id }) => draft.losses.map((message) => ({ id, message })));

function linkCards(
  { board, act, clashes, split }: Merge,
  pairs: readonly Pair[],
  old: ReadonlyMap<string, Card>,
): Notice[] {
  const cards = cardsById(board);
  const changes = pairs.flatMap(({ id, after, was }): LinkChange[] => {
    const card = cards.get(id);
    if (!card) return [];
    // If the earlier links are unknown, only a link to a new card is surely not one that the person removed.
    const earlier = was ? (was.after ?? after.filter((other) => old.has(other))) : [];
    const doubtful = was?.after ? [] : earlier.filter((other) => !card.after.includes(other));
    if (doubtful.length > 0)
      clashes.push({
        id,
        message: t('Its links here were kept. In the source it also needs {0}.', doubtful.join(', ')),
      });
    const add = after.filter((other) => !earlier.includes(other));
    const remove = earlier.filter((other) => !after.includes(other));
    return add.length + remove.length > 0 ? [{ card, add, remove }] : [];
  });
  const setAside = pairs.filter(
    ({ draft, id }) => draft.card.status === 'open' && (cards.get(id)?.status ?? 'archived') === 'archived',
  );
  const problems = mergeLinks(
    throughParts(changes, split, cards),
    cards,
    new Set(setAside.map(({ id }) => id)),
  );
  const edited = idsOf(changes.map(({ card }) => card)).filter((id) => old.has(id));
  if (edited.length > 0) record(board, act, 'edited', edited, 'after');
  return problems;
}

import { type Board, cardOf, cardsOf } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { idsOf } from '../../core/board/edits';
import { PERSON, record } from '../../core/board/journal';
import { descendantsOf } from '../../core/board/prerequisites';
import { refuse } from '../../core/refusal';
import { landedRuns } from '../../core/run/run';
import { moveLanded, requireLandedFree } from '../../git/landed';
import { revert } from '../../git/revert';
import { newFailure } from '../checking/checks';
import { type CommandContext, contextFor, type Watcher } from '../checking/commands';
import type { Project } from '../project';
import { sweep } from '../runs/sweep';
import { currentBase } from './base';

/** The cards that were built on this one, and have landed. */
export const landedDependents = (board: Board, card: Card): Card[] =>
  descendantsOf(card, board.cards).filter((each) => landedRuns(each).length > 0);

/**
 * Undoes all that a card landed, by revert commits that have to pass the checks. It comes back paused, so that
 * autopilot does not just redo it. Its landed dependents are undone with it, or are a reason to refuse.
 */
export async function revertCard(
  project: Project,
  id: string,
  { withDependents = false, ...watcher }: Watcher & { withDependents?: boolean } = {},
): Promise<Card[]> {
  if (!project.git) refuse({ kind: 'needs-git' });
  const context = await contextFor(project, watcher);
  try {
    for (;;) {
      const undone = await tryRevert(context, id, withDependents);
      if (undone) return undone;
    }
  } finally {
    await sweep(project);
  }
}

function cardsToUndo(board: Board, id: string, withDependents: boolean): Card[] {
  const card = cardOf(board, id);
  if (landedRuns(card).length === 0) refuse({ kind: 'not-landed', id: card.id });
  const running = [card, ...descendantsOf(card, board.cards)].find(({ status }) => status === 'running');
  if (running) refuse({ kind: 'still-running', id: running.id });
  const dependents = landedDependents(board, card);
  if (dependents.length > 0 && !withDependents)
    refuse({ kind: 'has-dependents', id: card.id, ids: idsOf(dependents) });
  return [card, ...dependents];
}

/** Undefined when something else landed first. */
async function tryRevert(
  context: CommandContext,
  id: string,
  withDependents: boolean,
): Promise<Card[] | undefined> {
  const { root, store } = context.project;
  const cards = cardsToUndo(await store.read(), id, withDependents);
  const base = await currentBase(context, true);
  const newestFirst = cards
    .flatMap((card) => landedRuns(card).map((run) => ({ card, run })))
    .sort((a, b) => (b.run.number ?? 0) - (a.run.number ?? 0));
  let tip = base.commit;
  const undoings = new Map<string, string>();
  for (const { card, run } of newestFirst) {
    if (run.commit) tip = await revertOn(root, tip, run.commit, card.id);
    undoings.set(run.id, tip);
  }
  const failure = tip === base.commit ? undefined : await newFailure(context, tip, base.commit);
  if (failure) refuse({ kind: 'revert-fails', id: cards[0]?.id ?? id, cause: failure });
  await requireLandedFree(root);

  // The board goes first: a crash in between leaves a paused card to revert again, never a done one without its work.
  const unchanged = await store.update((board) => {
    const now = cardsToUndo(board, id, withDependents);
    if (now.flatMap(landedRuns).length !== undoings.size) return false;
    for (const [index, card] of now.entries())
      Object.assign(card, { status: 'open' }, index === 0 && { paused: true });
    return true;
  });
  if (!unchanged || (await currentBase(context, true)).commit !== base.commit) return undefined;
  if (tip !== base.commit && !(await moveLanded(root, base.landed, tip))) return undefined;
  return store.update((board) => {
    const now = cardsOf(board, idsOf(cards));
    for (const run of now.flatMap(landedRuns)) run.reverted = undoings.get(run.id);
    record(board, { who: PERSON, at: Date.now() }, 'reverted', idsOf(now));
    return now;
  });
}

/** The tip stays if the work is out already, by the person's hand or by an undo that was cut short. */
async function revertOn(root: string, tip: string, commit: string, id: string): Promise<string> {
  const undone = await revert(root, commit, tip, { card: id, named: true });
  return 'conflicts' in undone
    ? refuse({ kind: 'revert-conflict', id, files: undone.conflicts })
    : undone.commit;
}

import { join, posix } from 'node:path';
import { searchLinesOf, relocate } from '../../core/attention/relocate';
import { isUnder, renameOrigins, type Thread, threadIdOf } from '../../core/attention/threads';
import type { Selection } from '../../core/board/card';
import { filesHolding } from '../../git/search';
import type { Project } from '../project';
import { readText } from '../read-text';
import { readReport } from '../runs/run-files';
import { questionOf, quoted, type Subject } from './questions';

const MOST_CANDIDATES = 50;
/** A file that is less alike than this only shares a line or two. */
const LEAST_LIKENESS = 0.6;
const EXCHANGES_KEPT = 4;
const LONGEST_ANSWER = 10_000;

/**
 * Looks for a file that is no longer at its path, by the lines that it held. The result is a guess and is never stored,
 * because the file may only be missing from the branch that is checked out.
 */
export async function findMovedFile(project: Project, origin: Selection): Promise<string | undefined> {
  const sameName = (path: string): number => Number(posix.basename(path) === posix.basename(origin.path));
  const candidates = await filesHolding(project.root, project.git, searchLinesOf(origin));
  let best = { path: '', likeness: LEAST_LIKENESS };
  for (const path of candidates.sort((a, b) => sameName(b) - sameName(a)).slice(0, MOST_CANDIDATES)) {
    const content = await readText(join(project.root, path)).catch(() => undefined);
    const { likeness = 0 } = relocate(origin, content ?? '') ?? {};
    if (likeness > best.likeness) best = { path, likeness };
  }
  return best.path || undefined;
}

export async function followRename({ store }: Project, from: string, to: string): Promise<void> {
  const { cards } = await store.read();
  if (cards.some(({ origin }) => origin.kind === 'selection' && isUnder(origin.path, from)))
    await store.update((board) => renameOrigins(board, from, to));
}

export function setDismissed({ store }: Project, threadId: string, dismissed: boolean): Promise<void> {
  return store.update((board) => {
    for (const card of board.cards)
      if (threadIdOf(card) === threadId) card.dismissed = dismissed || undefined;
  });
}

/** `subject` is the thread's origin as it is now. Each run is a fresh session, so it is told the exchange so far. */
export async function followUp(project: Project, thread: Thread, subject: Subject): Promise<Subject> {
  const exchanges = await Promise.all(
    thread.cards.slice(-EXCHANGES_KEPT).map(async (card) => {
      const run = card.runs.findLast(({ outcome }) => outcome);
      const answer = run && (await readReport(project, run.id));
      return `Earlier question: ${questionOf(card)}\n\n${answer ? `Its answer:\n\n${quoted(answer, LONGEST_ANSWER)}` : 'It has no answer.'}`;
    }),
  );
  const context = [subject.context, 'It follows up on this exchange.', ...exchanges]
    .filter(Boolean)
    .join('\n\n');
  return { origin: subject.origin, thread: thread.id, context };
}

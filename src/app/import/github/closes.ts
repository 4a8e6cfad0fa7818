import { type Board, cardsById } from '../../../core/board/board';
import type { Card } from '../../../core/board/card';
import { isFinished } from '../../../core/board/groups';
import { partsOf } from '../../../core/board/parts';
import type { Repository } from '../../../github/repository';
import { issueOf, sameName } from './address';

/**
 * The lines by which a pull request into `repository` closes the issues of the cards `ids`. An issue with sub-issues, or
 * whose card was split, is closed only with its last part. `shipped` names the cards that were merged earlier.
 * The keyword is GitHub's, so it is never translated.
 */
export function closingLines(
  board: Board,
  ids: readonly string[],
  repository: Repository,
  shipped: readonly string[] = [],
): string[] {
  const cards = cardsById(board);
  const tasks = new Map(board.imported?.map((task) => [task.card, task]));
  const split = partsOf(board);
  const [here, gone] = [new Set(ids), new Set([...ids, ...shipped])];
  const planOf = (card: Card | undefined): string | undefined =>
    card?.origin.kind === 'plan' ? card.origin.id : undefined;
  const partsIn = (id: string): string[] => {
    const plan = planOf(cards.get(split.get(id)?.[0] ?? ''));
    const own = plan === undefined ? [] : board.cards.filter((card) => planOf(card) === plan);
    const wanted = own.filter((card) => card.status !== 'archived' || split.has(card.id));
    return [...(tasks.get(id)?.subIssues ?? []), ...wanted.map((card) => card.id)];
  };
  const isClosed = (id: string): boolean => (tasks.get(id)?.status ?? 'open') !== 'open';
  const isWhole = (id: string): boolean => {
    const [card, parts] = [cards.get(id), partsIn(id)];
    // A parent often has no work of its own, and is then marked done by hand.
    const needsNoWork =
      isFinished(card) &&
      (split.has(id) || (card?.status === 'done' && parts.length > 0 && !hasLanded(card)));
    return (gone.has(id) || needsNoWork) && parts.every((part) => isClosed(part) || isWhole(part));
  };
  const isHere = (id: string): boolean => here.has(id) || partsIn(id).some(isHere);

  return [...tasks.values()].flatMap((task) => {
    const issue = issueOf(task);
    if (!issue || !sameName(issue.host, repository.host)) return [];
    if (isClosed(task.card) || !isHere(task.card) || !isWhole(task.card)) return [];
    const isLocal = sameName(issue.owner, repository.owner) && sameName(issue.name, repository.name);
    return `Closes ${isLocal ? `#${issue.number}` : task.key}`;
  });
}

const hasLanded = ({ runs }: Card): boolean => runs.some(({ outcome }) => outcome === 'landed');

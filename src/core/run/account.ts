import { LIMITS } from '../board/edits';
import type { Reading } from './block';
import { sentencesOf, shorten } from './prose';
import { gistOf } from './report';
import type { Result } from './result';
import type { Account } from './run';

const LONGEST = { summary: 1500, item: 500, body: 4000, remarks: 600 };
const MOST_ITEMS = 10;

/** Removes duplicates from an agent's list and shortens it, so that the board stays small. */
export const tidyList = (items: string[]): string[] =>
  [...new Set(items.map((item) => shorten(item.trim(), LONGEST.item)))].filter(Boolean).slice(0, MOST_ITEMS);

/**
 * Adds a session's answer to the earlier ones, so that the summary of a repair does not hide the original work. An
 * answer that is `whole` replaces the earlier ones.
 */
export function extendAccount(
  earlier: Account | undefined,
  { prose, data }: Reading<Result>,
  whole = data?.whole,
): Account {
  const summary = data?.summary.trim() || gistOf(prose);
  const kept = whole && summary ? undefined : earlier;
  const summaries = [kept?.summary, !kept?.summary.includes(summary) && summary];
  const proposed = (data?.followUps ?? []).map(({ title, body }) => ({
    title: shorten(title.replace(/\s+/g, ' ').trim(), LIMITS.title),
    body: shorten(body.trim(), LONGEST.body),
  }));
  // No attempt follows a `done`, so any work that it lists as left over is for the person to decide on.
  const left = data?.outcome === 'done' ? tidyList(data.left) : [];
  const remarks = data ? left.join('; ') : sentencesOf(prose).slice(1).join(' ');
  return {
    summary: shorten(summaries.filter(Boolean).join(' '), LONGEST.summary),
    assumptions: tidyList([...(kept?.assumptions ?? []), ...(data?.assumptions ?? [])]),
    followUps: [...(earlier?.followUps ?? []), ...proposed]
      .filter(({ title }, index, all) => title && all.findIndex((each) => each.title === title) === index)
      .slice(0, MOST_ITEMS),
    commitMessage: shorten(data?.commitMessage.trim() ?? '', LONGEST.body) || earlier?.commitMessage,
    remarks: shorten([kept?.remarks, remarks].filter(Boolean).join(' '), LONGEST.remarks) || undefined,
  };
}

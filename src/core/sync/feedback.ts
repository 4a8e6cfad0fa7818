import { type Board, cardsById } from '../board/board';
import type { Card } from '../board/card';
import { addCards, idsOf } from '../board/edits';
import { isFinished } from '../board/groups';
import { type Act, record } from '../board/journal';
import type { Heard, Pull } from '../board/pull';
import { landedRuns } from '../run/run';

/** The key of a pull request's failed checks, which make one card together. */
export const CHECKS = 'checks';

/** Something that a pull request asks for now. */
export interface Feedback {
  key: string;
  /** It changes when there is something new to read. */
  digest: string;
  /** Absent while it is not known whether it still stands, as when the checks run again. */
  card?: Pick<Card, 'title' | 'body' | 'doneWhen'>;
}

export interface Changes {
  added: Card[];
  withdrawn: Card[];
}

const isUntouched = ({ unapproved, status, runs }: Card): boolean =>
  !!unapproved && status === 'open' && runs.length === 0;

/**
 * Brings a pull request's cards into line with all that it asks for. No card's text is ever changed, so an approval
 * is always of what the person could read. New text is a new card.
 */
export function takeFeedback(board: Board, pull: Pull, feedback: Feedback[], act: Act): Changes {
  const byId = cardsById(board);
  const heard = new Map(pull.heard?.map((each) => [each.key, each]));
  const changes: Changes = { added: [], withdrawn: [] };

  for (const before of heard.values()) {
    const now = feedback.find(({ key }) => key === before.key);
    const card = byId.get(before.card);
    if (
      before.withdrawn ||
      !card ||
      !isUntouched(card) ||
      (now && (!now.card || now.digest === before.digest))
    )
      continue;
    card.status = 'archived';
    before.withdrawn = true;
    changes.withdrawn.push(card);
  }
  if (changes.withdrawn.length > 0) record(board, act, 'archived', idsOf(changes.withdrawn));

  const landed = pull.cards.flatMap((id) => byId.get(id) ?? []).filter((card) => landedRuns(card).length > 0);
  for (const { key, digest, card: text } of feedback) {
    const before = heard.get(key);
    const earlier = before && byId.get(before.card);
    if (!text || (before && !isNews(before, digest, earlier, pull))) continue;
    // An earlier card on the same thread may still be under way.
    const underWay = earlier?.status === 'archived' ? earlier.after : earlier ? [earlier.id] : [];
    const after = [...idsOf(landed), ...underWay.filter((id) => isUnfinished(byId.get(id)))];
    const origin = { kind: 'import' as const, source: pull.url ?? pull.branch, key };
    const fields = { ...text, workflow: 'build', origin, after, pull: pull.branch, unapproved: true };
    for (const card of addCards(board, [fields], act)) {
      heard.set(key, { key, digest, card: card.id });
      changes.added.push(card);
    }
  }
  if (heard.size > 0) pull.heard = [...heard.values()];
  return changes;
}

const isUnfinished = (card?: Card): boolean => !!card && !isFinished(card);

function isNews(before: Heard, digest: string, earlier: Card | undefined, pull: Pull): boolean {
  if (before.withdrawn) return !isUnfinished(earlier);
  if (before.digest === digest) return false;
  if (before.key !== CHECKS || !earlier) return true;
  // The checks go on failing until their fix has been pushed.
  return isFinished(earlier) && (landedRuns(earlier).length === 0 || pull.cards.includes(earlier.id));
}

import { t } from '@vscode/l10n';
import type { Card } from '../../core/board/card';
import { isFinished } from '../../core/board/groups';
import { findLoop, MOST_PREREQUISITES } from '../../core/board/prerequisites';
import { wordLosses } from './drafts';

/** The links that the source has added to a card and removed from it. */
export interface LinkChange {
  card: Card;
  add: string[];
  remove: string[];
}

export interface Notice {
  id: string;
  message: string;
}

/**
 * Applies the changes. A new link is left out if the board cannot hold it beside the person's own, and its card is
 * then paused. So is a card that would wait for nothing, because its prerequisite is among `setAside`.
 */
export function mergeLinks(
  changes: readonly LinkChange[],
  cards: ReadonlyMap<string, Card>,
  setAside: ReadonlySet<string>,
): Notice[] {
  const problems: Notice[] = [];
  const report = (card: Card, messages: string[]): void => {
    if (isFinished(card)) return;
    card.paused = true;
    problems.push(...messages.map((message) => ({ id: card.id, message })));
  };
  const added = new Map<Card, string[]>();
  for (const { card, add, remove } of changes) {
    const kept = card.after.filter((id) => !remove.includes(id));
    const wanted = add.filter((id) => !kept.includes(id));
    for (const id of wanted.filter((each) => setAside.has(each)))
      report(card, [t('It now needs {0}, which you have split, archived or deleted.', id)]);
    const fitting = wanted.filter((id) => cards.has(id));
    const extra = fitting.splice(Math.max(MOST_PREREQUISITES - kept.length, 0));
    if (extra.length > 0) report(card, wordLosses({ 'too-many': extra }));
    card.after = [...kept, ...fitting];
    card.inferred = card.inferred.filter((id) => kept.includes(id));
    if (fitting.length > 0) added.set(card, fitting);
  }

  const starts = [...added.keys()];
  for (let loop = findLoop(starts, cards); loop; loop = findLoop(starts, cards)) {
    const links = loop.map((id, index) => ({ card: cards.get(id), to: loop[index + 1] ?? '' }));
    const link = links.find(({ card, to }) => card && added.get(card)?.includes(to));
    // A loop with no new link was made by editing the board's file, and is not the import's to mend.
    if (!link?.card) break;
    link.card.after = link.card.after.filter((id) => id !== link.to);
    report(link.card, wordLosses({ cycle: [link.to] }));
  }
  return problems;
}
